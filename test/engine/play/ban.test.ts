import { expect, test } from "vitest";
import { loadedOf } from "../../../src/api/game.js";
import { botFor } from "../../../src/engine/play/bots/bot-names.js";
import { Engine } from "../../../src/engine/play/engine.js";
import { spell } from "../../../src/engine/play/moves.js";
import { gameOf } from "../../helpers.js";

const CARDS = `
kinds: { Card: { table: cards, fields: { n: int } } }
data: { cards: { Ace: { n: 3 }, Two: { n: 2 } } }
state: { hand: { type: list of Card }, total: 0 }
opening: { do: ["hand = [copy(c) for c in cards]"] }
`;

async function engineOf(sections, seats = [0]) {
  const engine = new Engine(loadedOf(await gameOf(CARDS + sections), "test").game, "quiet");
  engine.open();
  engine.legal.ban = { table: "cards", row: 1, seats };
  return engine;
}

const listed = (engine) => engine.legal.all().map(spell);

test("a ban drops the moves that name a row, its copies or a list with it, and can be lifted", async () => {
  const engine = await engineOf(`actions:
  name: { takes: { card: Card }, do: [total += card.n] }
  play: { takes: { card: { type: Card, from: hand } }, do: [total += card.n] }
  drop: { takes: { some: { type: list of Card, from: hand } }, do: [total += len(some)] }`);
  expect(listed(engine)).toEqual(["name Two", "play Two#1", "drop Two#1"]);
  expect(listed(engine)).toHaveLength(3);
  engine.legal.ban = { table: "cards", row: 1, seats: [1] };
  expect(listed(engine).slice(0, 4)).toEqual(["name Ace", "name Two", "play Ace#1", "play Two#1"]);
});

test("a banned move is made if there is no other", async () => {
  const engine = await engineOf(`actions:
  play: { takes: { card: Card }, refuse: { low: { if: card.n < 3, say: No. } }, do: [total += card.n] }`);
  expect(listed(engine)).toEqual(["play Ace"]);
});

test.each([
  ["greedy", "play Two"],
  ["stubborn", "play Ace"],
])("under a ban the bot %s sends %s", async (name, command) => {
  const engine = await engineOf(`actions: { play: { takes: { card: Card }, do: [total += card.n] } }
bots: { greedy: [{ action: play, best: card.n }], stubborn: [{ action: play, if: card.n == 3 }] }`);
  expect(botFor(engine, name).decide({ below: () => 0 })).toBe(true);
  expect(spell(engine.legal.selected())).toBe(command);
});
