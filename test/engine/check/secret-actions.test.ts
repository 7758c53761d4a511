import { expect, test } from "vitest";
import { errorOf, gameOf } from "../../helpers.js";

const choosing = (...effects) =>
  gameOf(`enums: { Side: [Ann, Bob] }
kinds: { Card: { table: cards, fields: { power: int, chosen: { type: bool, default: false } } } }
data: { cards: { Imp: { power: 1 }, Ox: { power: 2 } } }
state:
  side: { type: Side, start: Ann }
  open: 0
  note: ""
  cells: [0, 0, 0, 0]
  pile: { type: list of Card }
  hidden: { start: 0, seen_by: side }
turn: side
rules: { twice: { takes: { n: int }, value: n * 2 }, beats: { takes: { n: int }, value: 1 if n > hidden else 0 } }
routines: { keep: { takes: { amount: int }, do: [open = amount] } }
actions:
  choose:
    secret: true
    takes: { card: Card, bid: { type: int, min: 0, max: 3 }, more: { type: list of int, from: "[1, 2]" } }
    do: [${effects.join(", ")}]`);

test.each([
  ["open = bid", 20],
  ["open -= 2 * bid", 20],
  ["pile.append(card)", 20],
  ["note = card.name", 20],
  ["card.chosen = true", 20],
  ["open = sum(n for n in more)", 20],
  ["{ let: { twice: bid + bid } }, open = twice", 20],
  ["{ for: n in more, do: [open = n] }", 20],
  ['"open = cells[bid]"', 20],
  ["keep(bid)", 15],
  ["open = twice(bid)", 20],
  ['"cells[bid] += 1"', 20],
])("a secret action that does %s is an error at that effect", async (effect, line) => {
  const { at, text } = await errorOf(choosing(effect));
  expect(at).toMatch(`game.yaml:${line}:`);
  expect(text).toContain("seen_by");
});

test.each([
  "hidden = bid",
  "hidden = bid, open = hidden",
  "open = len(more)",
  "open += card.power",
  "{ if: bid > hidden, do: [open += 1] }",
  "keep(1)",
  "open += beats(bid) + twice(1)",
])("one that does %s is sound", async (effect) => {
  expect((await choosing(effect)).start().send("choose Imp 1 2").outcome).toBe("done");
});
