import { expect, test } from "vitest";
import { disk } from "../../src/node/disk.js";
import { memoryFiles } from "../../src/tools/common/memory-files.js";
import { LiveGame } from "../../src/workbench/session/live-game.js";
import { newRecord } from "../../src/workbench/session/play-record.js";
import { spotOf, spotOfCell } from "../../src/workbench/session/table/spots.js";
import { HEAD } from "../helpers.js";
import { FAIR, HUNCH } from "./games.js";

function tableOn(text, setup = {}) {
  const live = new LiveGame();
  const { reader } = memoryFiles({ "game.yaml": text });
  expect(live.reload(reader, { game: ".", mods: [] }, { ...newRecord("1"), ...setup }).broken).toBeUndefined();
  const view = () => live.playing.view;
  const card = (name, index) => {
    const panel = view().table.panels.find((one) => one.name === name);
    return { id: spotOf(panel, panel.cards[index].key) };
  };
  const cell = (x, y) => ({ id: spotOfCell(view().table.panels.at(-1), { x, y }) });
  const option = (label) => ({ id: view().choice.question.options.find((one) => one.label === label).id });
  const tap = (...taps) => {
    for (const one of taps) live.tap(one);
    return view().choice;
  };
  return { live, view, card, cell, option, tap, played: () => live.playing.record.steps.map(({ command }) => command) };
}

test("a card leads on to its action and its target, in either order", () => {
  const { card, option, tap, played } = tableOn(FAIR);
  expect(tap(card("hand", 1)).open.map(([id]) => id)).toEqual([card("stalls", 0).id, card("stalls", 1).id]);
  tap(card("stalls", 1));
  expect(tap(card("hand", 1)).question.actions.map(({ action }) => action)).toEqual(["send", "cook"]);
  tap({ action: "cook" });
  tap(option("sour"), card("stalls", 0), card("hand", 0));
  expect(played()).toEqual(["send Imp West", "cook Elf sour", "send Imp East"]);
});

test("a card that cannot be chosen gives the game's refusal, and makes no move", () => {
  const { card, cell, tap, played } = tableOn(FAIR);
  expect(tap(card("hand", 3)).refusal).toBe("Ogre is too dear.");
  expect(tap(card("hand", 0), card("stalls", 2))).toMatchObject({
    refusal: "North is shut.",
    chosen: [card("hand", 0).id],
  });
  expect(tap("cancel", cell(1, 1)).refusal).toBe("That is dug.");
  expect(played()).toEqual([]);
});

test("a card outside a `from` that has no `say` is refused with the action's help", () => {
  const { card, tap } = tableOn(`format: 1
title: Odds
kinds: { Card: { table: cards, fields: { rank: int } } }
data: { cards: { One: { rank: 1 }, Two: { rank: 2 }, Three: { rank: 3 } } }
actions:
  lay:
    help: Lay an odd card
    takes: { card: { type: Card, from: "[c for c in cards if c.rank != 2]" } }
    say: "{card} is laid."
layout: { hand: { cards: cards } }
`);
  expect(tap(card("hand", 1)).refusal).toBe('That is not among the choices for "lay" now. Lay an odd card');
});

test("an equal card in another panel is not the argument, and a die is not any number", () => {
  const { view, card } = tableOn(FAIR);
  const open = new Map(view().choice.open);
  expect([open.get(card("shown", 0).id), open.get(card("dice", 0).id)]).toEqual([undefined, "keep"]);
  expect(view().moves.map(({ action, buttons }) => [action, buttons.length])).toEqual([
    ["mix", 0],
    ["rest_a_while", 1],
    ["bid", 1],
  ]);
});

test("a list is chosen an item at a time, with repeats, and only Confirm sends it", () => {
  const { card, option, tap, played } = tableOn(FAIR);
  expect(tap(card("dice", 1), "confirm").question.canConfirm).toBe(false);
  expect(tap(card("dice", 2), card("dice", 0))).toMatchObject({
    open: [],
    refusal: expect.stringContaining("No more"),
  });
  tap(card("dice", 2), card("dice", 0), "confirm", { action: "mix" }, "confirm", { action: "mix" });
  tap(option("sour"), option("sour"), option("salt"), option("sweet"), "confirm");
  expect(played()).toEqual(["keep 3, 3", "mix", "mix sweet, salt"]);
});

test("the page is sent no list of combinations, and no raw variable", () => {
  const many = `${HEAD}state: { row: { type: list of int, start: [${[...Array(16).keys()]}] }, unseen: 8642 }
actions: { take: { takes: { some: { type: list of int, from: row } } } }
layout: { row: { cards: row } }
`;
  const { live, card, tap, played } = tableOn(many);
  expect(tap(card("row", 9), card("row", 2)).open).toHaveLength(14);
  expect(JSON.stringify(live.playing).length).toBeLessThan(8000);
  expect(JSON.stringify(live.playing.view)).not.toMatch(/unseen|8642/);
  tap("confirm");
  expect(played()).toEqual(["take 2, 9"]);
});

test("a button loses a copy's number, and no other", () => {
  const { view } = tableOn(`${HEAD}kinds: { Card: { table: cards } }
data: { cards: { Imp: {} } }
state: { hand: { type: list of Card }, notes: { type: list of text, start: ["C#4"] } }
opening: { do: ["hand = [copy(c) for c in cards]"] }
actions:
  play: { takes: { card: { type: Card, from: hand } } }
  sing: { takes: { note: { type: text, from: notes } } }
`);
  expect(view().moves.map(({ buttons }) => buttons[0].name)).toEqual(["play Imp", "sing C#4"]);
});

test("a cell makes its move, and is marked as changed", () => {
  const { view, cell, tap, played } = tableOn(FAIR);
  tap(cell(0, 1));
  expect([played(), view().table.changed]).toEqual([["dig 0 1"], [cell(0, 1).id]]);
});

test("a cell makes no move while another move is being chosen", () => {
  const { card, cell, tap, played } = tableOn(FAIR);
  expect(tap(card("hand", 0), cell(0, 1))).toMatchObject({ chosen: [card("hand", 0).id], refusal: expect.any(String) });
  expect(played()).toEqual([]);
});

test("nothing can be chosen for another seat, and bots move one at a time", () => {
  const { live, view, tap, played } = tableOn(HUNCH, { bots: ["random", "random"] });
  expect(tap({ action: "add" })).toMatchObject({ open: [], refusal: "The computer is moving." });
  while (!live.letBotsMove());
  expect([played().length, view().dueBot]).toEqual([1, "random"]);
});

test.each(["connect-four", "deck-builder", "hex", "kuhn-poker", "pie-fair", "pig"])(
  "%s can be finished by taps alone",
  (name) => {
    const live = new LiveGame();
    live.reload(disk, { game: `content/${name}`, mods: [] }, { ...newRecord("3"), seesAll: true });
    for (let i = 0; i < 1000 && live.playing.view.ending === null; i++) {
      const { choice, moves } = live.playing.view;
      const actions = (choice.question?.actions ?? moves).filter(({ isLegal }) => isLegal);
      const taps = [...choice.open.map(([id]) => ({ id })), ...actions.map(({ action }) => ({ action }))];
      live.tap(taps[(i >> 1) % taps.length]);
      expect(live.playing.view).toMatchObject({ notice: undefined, choice: { refusal: undefined } });
    }
    expect(live.playing.view.ending).not.toBeNull();
  },
);
