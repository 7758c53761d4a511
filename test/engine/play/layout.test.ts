import { describe, expect, test } from "vitest";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { panelsOf } from "../../../src/engine/play/table/panels.js";
import { printedCards } from "../../../src/engine/play/table/printed-cards.js";
import { labelledText } from "../../../src/engine/problems/source-text.js";
import { GameLoader } from "../../../src/engine/scenario/game-loader.js";
import { disk } from "../../../src/node/disk.js";
import { changesIn } from "../../../src/tools/mutate/mutators/parts.js";
import { championsWith, cli, errorOf, folderWith, gameOf, HEAD, SHIPPED, warningsOf } from "../../helpers.js";
import { editing } from "../../language/editor.js";
import { folderOf, load } from "./table-games.js";

const RULES = `enums: { Disc: [empty, Red] }
kinds:
  Card: { table: cards, fields: { cost: int, curse: { type: int, default: 0, seen_by: none } } }
  Player: { table: players, fields: { hand: { type: list of Card, seen_by: self } } }
data: { cards: { Imp: { cost: 1 }, Ox: { cost: 2 } }, players: { Ann: {}, Bob: {} } }
state:
  board: { type: list of list of Disc, start: [[Red, empty], [empty, empty]] }
  shown: { type: list of Card }
  player: { type: Player, start: Ann }
turn: player
opening:
  do:
    - for: p in players
      do: ["p.hand = [copy(c) for c in cards]"]
    - shown = [copy(c) for c in cards]
actions:
  drop: { takes: { column: { type: int, min: 1, max: 2 } }, do: ["board[column - 1][1] = 'Red'"] }
`;
const sections = (panel) => `${RULES}layout:\n  one: ${panel}\n`;
const start = (panel) => new MatchRunner(load(folderOf(sections(panel))).game, { seed: "1" });
const seenBy = (match, seat) => panelsOf(match, match.observe(seat));
const tableOf = (panel, seat = 0) => seenBy(start(panel), seat);

describe("a table", () => {
  test("shows a seat its own cards, with the fields that it can see, and the backs of another's", () => {
    const [own, other] = tableOf(`{ for: "i, p in enumerate(players, 1)", title: "{i}. {p}", cards: p.hand }`);
    expect([own.title, other.title]).toEqual(["1. Ann", "2. Bob"]);
    expect(own.cards[0].face).toEqual({ title: "Imp", text: "cost: 1" });
    expect(own.cards[0].standsFor).toEqual({ value: "Imp#1", type: "row of cards" });
    expect(other.cards).toEqual([0, 1].map((i) => ({ key: `back${i}`, isBack: true, face: {} })));
  });

  test("shows an onlooker everything", () => {
    const match = start("{ for: p in players, cards: p.hand }");
    expect(seenBy(match, undefined)[1].cards[1].face.text).toBe("cost: 2\ncurse: 0");
  });

  test("has a fault in the one panel that reads a secret", () => {
    const panels = tableOf("{ for: p in players, cards: reversed(p.hand) }");
    expect(panels.map(({ is }) => is)).toEqual(["cards", "fault"]);
    expect(panels[1].message).toContain("is secret from Ann");
  });

  test("has no copy's number in a text, however that was made", () => {
    const [{ text }] = tableOf(`{ text: "{shown} {str(it.hand[0]) + '!'} #1" }`);
    expect(text).toBe("Imp, Ox Imp! #1");
  });

  test("shows the last card of a pile, and tells equal cards apart", () => {
    expect(tableOf("{ cards: shown, pile: true }")[0]).toMatchObject({ count: 2, cards: [{ face: { title: "Ox" } }] });
    expect(new Set(tableOf(`{ cards: "[6, 6, 6]" }`)[0].cards.map(({ key }) => key)).size).toBe(3);
  });

  test("leaves out a panel whose 'if' does not hold", () => {
    expect(tableOf("{ for: p in players, if: p != it, text: '{p}' }", 1).map(({ text }) => text)).toEqual(["Ann"]);
  });

  test("gives cells their pieces, and the seat to move their moves", () => {
    const match = start(
      `{ grid: board, face: { piece: "{'none' if cell == 'empty' else cell}" }, click: "drop {x + 1}" }`,
    );
    const click = { action: "drop", args: [1] };
    expect(seenBy(match, 0)[0].columns[0]).toEqual([
      { x: 0, y: 0, face: { piece: "red" }, click },
      { x: 0, y: 1, face: {}, click },
    ]);
    expect(seenBy(match, 1)[0].columns[0][0].click).toBeUndefined();
  });

  test("takes only colours as colours", () => {
    const [{ cards }] = tableOf(`{ cards: "['TEAL', '#AA00ff', 'red;top:0', '#fff']", face: { colour: "{card}" } }`);
    expect(cards.map(({ face }) => face.colour)).toEqual(["teal", "#aa00ff", undefined, undefined]);
  });

  test.each(["{ cards: range(2501) }", "{ for: i in range(101), text: a }", `{ grid: "[[0] * 51] * 50" }`])(
    "limits %s",
    (panel) => expect(tableOf(panel)).toMatchObject([{ is: "fault", message: expect.stringContaining("limit") }]),
  );

  test("prints a table's rows with the face of their panel", () => {
    const match = start(`{ for: p in players, cards: p.hand, face: { title: "{card}", corner: "{card.cost}" } }`);
    expect(printedCards(match, "cards")[1]).toEqual({ title: "Ox", corner: "2" });
    expect(printedCards(match, "players")[0].title).toBe("Ann");
  });
});

test("two states that a seat cannot tell apart give it equal tables", () => {
  const { game } = load(
    folderOf(`kinds:
  Card: { table: cards, fields: { curse: { type: int, default: 0, seen_by: none } } }
  Player: { table: players, fields: { hand: { type: list of Card, seen_by: self } } }
data: { cards: { Imp: {}, Ox: {}, Elf: {} }, players: { Ann: {}, Bob: {} } }
state:
  deck: { type: list of Card, seen_by: none }
  field: { type: list of list of int, seen_by: none }
  shown: { type: list of Card }
rules: { both: "[p for p in players]", top: "deck[-1]" }
turn: both
opening:
  do:
    - deck = shuffled([copy(c) for c in cards + cards])
    - field = [[1] * randint(1, 2)]
    - for: c in deck
      do: ["c.curse = randint(0, 3)"]
    - for: p in players
      do: ["p.hand = [deck.pop(), deck.pop()]"]
actions:
  play: { takes: { card: { type: Card, from: mover.hand } }, do: [mover.hand.remove(card), shown.append(card)] }
endings: { over: { if: len(shown) == 4 } }
layout:
  hands: { for: p in players, title: "{len(p.hand)}", cards: p.hand }
  deck: { cards: deck, pile: true, face: { title: "{card}" } }
  shown: { cards: shown }
  cursed: { cards: it.hand, face: { marked: card.curse > 1 } }
  sorted: { cards: "[c for c in deck if c.name == 'Imp']" }
  each: { for: c in deck, text: a }
  tested: { if: top.name == 'Ox', text: a }
  titled: { title: "{top}", text: a }
  field: { grid: field }
  clicked: { grid: "[[0]]", click: "play {top}" }`),
  );
  const tables = new Map();
  let repeats = 0;
  for (let seed = 0; seed < 60; seed++) {
    const match = new MatchRunner(game, { seed: String(seed) });
    for (; !match.engine.hasEnded; match.send(match.botMove("random"), { by: "random" })) {
      for (const seat of [0, 1]) {
        const [key, table] = [`${seat} ${match.observe(seat).state.key}`, seenBy(match, seat)];
        if (tables.has(key)) repeats++;
        else tables.set(key, table);
        expect(table).toEqual(tables.get(key));
      }
    }
  }
  expect(repeats).toBeGreaterThan(100);
});

test.each(SHIPPED)("$game $mods has its rules on the table, and no panel fails in a game", ({ game, mods }) => {
  const reference = (name) => ({ name: labelledText("test", name), from: "." });
  const spec = { game: reference(game), mods: mods.map(reference), given: [] };
  const match = new MatchRunner(new GameLoader(disk).load(spec, { mods: [], settings: [] }).game, { seed: "2" });
  expect(seenBy(match, 0).filter(({ isFolded }) => isFolded)).toMatchObject([{ title: "How to play" }]);
  for (let made = 0; made < 150 && !match.engine.hasEnded; made++) {
    match.send(match.botMove("random"), { by: "random" });
    expect(seenBy(match, made % match.game.seatCount).filter(({ is }) => is === "fault")).toEqual([]);
  }
});

test("a layout and its own rules change no mutant", () => {
  const mutantsOf = (more) => {
    const rules = "state: { n: 0 }\nactions: { add: { do: [n += step] } }\nrules:\n  step: n + 1\n";
    let count = 0;
    changesIn(load(folderOf(rules + more)).game, () => count++);
    return count;
  };
  expect(mutantsOf("  twice: 2 * n\nlayout: { a: { text: '{twice} {step}' } }")).toBe(mutantsOf(""));
  expect(mutantsOf("  twice: 2 * n\n")).toBeGreaterThan(mutantsOf(""));
});

describe("checking a layout", () => {
  test.each([
    ["{ title: a }", "shows nothing"],
    ["{ text: a, cards: shown }", "both 'text' and 'cards'"],
    ["{ cards: shown, click: drop 1 }", "'click' goes only with 'grid'"],
    ["{ cards: player }", "where a list is needed"],
    ["{ grid: shown }", "where a list of lists is needed"],
    ["{ cards: shuffled(shown) }", "which a layout may not"],
    ["{ for: c in shuffled(shown), text: a }", "which a layout may not"],
    ["{ grid: board, shape: hexx }", "Did you mean 'hex'?"],
    [`{ grid: board, click: "dorp {x}" }`, "Did you mean 'drop'?"],
    [`{ cards: shown, face: { title: "{card.cots}" } }`, "cost"],
  ])("refuses %s", async (panel, words) => {
    expect((await errorOf(gameOf(sections(panel)))).text).toContain(words);
  });

  test.each(["gren", `"{'gren' if x > 0 else cell}"`])("warns of the colour in %s", async (colour) => {
    const warnings = await warningsOf(gameOf(sections(`{ grid: board, face: { piece: ${colour} } }`)));
    expect(warnings.map(({ text }) => text)).toEqual(["'gren' is no colour\nDid you mean 'green'?"]);
  });

  test("counts a name that only the layout uses as used", async () => {
    expect(await warningsOf(gameOf(`rules: { motto: "'Hi'" }\n${sections("{ text: '{motto}' }")}`))).toEqual([]);
  });

  test.each([
    ["{ text: '{shown[0].curse}' }", "is secret from Ann"],
    ["{ grid: board, click: drop }", "'drop' is no move"],
  ])("check finds that %s fails in play", async (panel, words) => {
    const { status, stdout, stderr } = await cli([
      "check",
      "--strict",
      folderWith({ "game.yaml": HEAD + sections(panel) }),
    ]);
    expect([status, stdout + stderr]).toEqual([2, expect.stringContaining(words)]);
  });

  test("a mod that spoils a panel loses only that panel, and the merged game stands alone", async () => {
    const game = `${HEAD}state: { n: 0, m: 0 }
actions: { add: { do: [n += 1] } }
layout: { one: { text: "{m}" }, two: { text: "{n}" } }
`;
    const mods = { "m.yaml": "state: { m: null }\n", "bad.yaml": "layout: { two: { text: '{k}' } }\n" };
    const cwd = folderWith({ "g/game.yaml": game, ...mods });
    const { status, stdout, stderr } = await cli("play g --mod m.yaml --save save.yaml", { cwd, input: "add\n" });
    expect([status, stdout + stderr]).toEqual([0, expect.stringContaining("the panel 'one' is left out")]);
    expect((await cli("run save.yaml", { cwd })).status).toBe(0);
    expect((await cli("check g --mod bad.yaml", { cwd })).status).toBe(2);
  });

  test("a mod adds a panel before another", async () => {
    const mod = "layout:\n  last: { text: a }\n  first: { text: b, before: last }\n";
    const { stdout } = await cli(["check", "champions", "--print", "--mod", `${folderWith({ "m.yaml": mod })}/m.yaml`]);
    expect(stdout).toMatch(/\n {2}first:.*\n {2}last:/s);
    expect((await errorOf(championsWith("layout: { a: { text: b, before: nowhere } }"))).text).toContain("nowhere");
  });

  test.each([
    ["cards: army\n    face:\n      corner: '{card.fe¦}'", "fee"],
    ["for: c in arm¦", "army"],
    ["for: c in army\n    title: '{c.sk¦}'", "skill"],
    ["shape: ¦", "hex"],
    ["fol¦", "folded"],
  ])("the editor completes %s", (typed, label) => {
    expect(editing(`layout:\n  mine:\n    ${typed}\n`).labels()).toContain(label);
  });
});
