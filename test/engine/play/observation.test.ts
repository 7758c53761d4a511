import { describe, expect, test } from "vitest";
import { explainLast } from "../../../src/engine/play/explain/explain.js";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { folderOf, load } from "./table-games.js";

/** Ann may peek at the coin for one move, and Bob puts a copy of a card in his hand or on the table. */
const SECTIONS = `enums: { Side: [Ann, Bob] }
kinds: { Card: { table: cards, fields: { worn: { type: int, default: 0 } } } }
data: { cards: { Imp: {}, Ox: {} } }
state:
  side: { type: Side, start: Ann }
  peeking: false
  coin: { start: false, seen_by: "'Ann' if peeking else none" }
  hand: { type: list of Card, seen_by: "'Bob'" }
  shown: { type: list of Card }
turn: side
opening: { do: [coin = chance(0.5)] }
actions:
  peek: { do: [peeking = true] }
  pass: { do: [peeking = false, side = 'Bob'] }
  keep: { secret: true, takes: { card: Card }, do: [hand.append(copy(card))], say: "You keep {card}.", to: "'Bob'" }
  show: { do: [shown.append(hand.pop()), "shown[-1].worn += 1"] }
  rub: { do: ["hand[0].worn += 1"] }`;
const { game } = load(folderOf(SECTIONS));
/** Here all see which card is copied, so seats know the copies by number. */
const { game: open } = load(folderOf(SECTIONS.replace("secret: true, ", "")));
const [ANN, BOB] = [0, 1];

function played(coin, ...commands) {
  const rolls = [{ text: String(coin), source: { file: "", text: "" }, start: 0, end: 0 }];
  const match = new MatchRunner(game, { seed: "1", rolls });
  for (const command of commands) expect(match.send(command).refused).toBe(false);
  return match;
}

describe("an observation's key", () => {
  const tellsApart = (seat, a, b) => a.observe(seat).key !== b.observe(seat).key;

  test("is the same for games that differ only in what the seat never saw", () => {
    const [a, b] = [played(true, "pass", "keep Imp"), played(false, "pass", "keep Ox")];
    expect([ANN, BOB, undefined].map((seat) => tellsApart(seat, a, b))).toEqual([false, true, true]);
  });

  test("differs by what the seat once saw, though that is hidden again", () => {
    const [a, b] = [played(true, "peek", "pass"), played(false, "peek", "pass")];
    expect(a.observe(ANN).state.key).toBe(b.observe(ANN).state.key);
    expect([ANN, BOB].map((seat) => tellsApart(seat, a, b))).toEqual([true, false]);
  });
});

test("a seat sees typed values, the length of a hidden list, and only the copies that it has met", () => {
  const match = new MatchRunner(open, { seed: "1" });
  for (const command of ["pass", "keep Imp", "keep Ox", "show"]) match.send(command);
  const [hand, shown] = ["hand", "shown"].map((name) => open.model.variables.find((one) => one.name === name));
  const [{ table }] = open.model.tables;
  const [ann, bob] = [ANN, BOB].map((seat) => match.observe(seat).state);
  const [imp, ox] = open.layout.copiesOf(match.engine.state, table);
  expect([ann.read(hand), bob.read(hand)]).toEqual([
    { isHidden: true, length: 1 },
    { isHidden: false, value: [imp] },
  ]);
  expect(ann.read(shown)).toEqual({ isHidden: false, value: [ox] });
  expect([ann.entitiesOf(table), bob.entitiesOf(table)]).toEqual([
    [1, 2, ox],
    [1, 2, imp, ox],
  ]);
});

test("a seat is shown only the name of another's secret action", () => {
  const match = played(true, "pass", "keep Imp", "keep Ox", "show");
  expect(match.observe(ANN).transcript).toEqual(["> pass", "> keep", "> keep", "> show"]);
});

test("an explanation does not name a copy in a hidden hand, though its public field has changed", () => {
  const match = new MatchRunner(open, { seed: "1" });
  for (const command of ["pass", "keep Imp", "rub"]) match.send(command);
  const told = (seat) => JSON.stringify(explainLast(match, seat));
  expect(told(BOB)).toContain("Imp#1.worn");
  expect(told(ANN)).not.toContain("Imp");
});
