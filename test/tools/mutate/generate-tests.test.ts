import { expect, test } from "vitest";
import { GameLoader, NO_MODS_OR_SETTINGS, specNamed } from "../../../src/engine/scenario/game-loader.js";
import { testScenarios } from "../../../src/index.js";
import { disk } from "../../../src/node/disk.js";
import { Pacer } from "../../../src/tools/common/pacer.js";
import { mutantsOf } from "../../../src/tools/mutate/mutant.js";
import { GeneratedTests, generateTests } from "../../../src/tools/mutate/test-generation/generate-tests.js";
import { folderWith, HEAD } from "../../helpers.js";

/** Pins the named changes, each as "was => now", and makes sure that what would be written passes. */
async function generated(sections, changes, { there = {}, signal } = {}) {
  const content = { "content/g/game.yaml": HEAD + sections, ...there };
  const root = folderWith(content);
  const games = new GameLoader(disk);
  const loaded = games.load(specNamed("game", `${root}/content/g`), NO_MODS_OR_SETTINGS);
  const said = ({ was, now }) => `${was} => ${now}`;
  const survivors = mutantsOf(loaded.game).filter((mutant) => changes.includes(said(mutant)));
  expect(new Set(survivors.map(said))).toEqual(new Set(changes));
  const result = new GeneratedTests();
  await new Pacer(signal).finish(generateTests(loaded, survivors, { games, folder: `${root}/out` }, result));
  const files = Object.fromEntries(result.files.map(({ file, text }) => [`out/${file.split("/").at(-1)}`, text]));
  const scenarios = Object.keys(files).filter((name) => name.endsWith(".yaml"));
  if (scenarios.length > 0)
    expect(await testScenarios(scenarios, { files: { ...content, ...files } })).toMatchObject({ failed: 0 });
  expect(new Set(result.catchers.keys())).toEqual(result.differing);
  return { ...result, files, differing: [...result.differing].map(said), text: Object.values(files).join("") };
}

const VAULT = `state: { gold: 0, open: false }
actions:
  dig: { do: [gold += 7], say: Dug. }
  unlock: { do: [open = true], say: Unlocked. }
  buy:
    outcomes:
      bought: { if: open and gold >= 100000, say: Yours. }
      refused: { say: Not yet. }
`;

test("a far boundary behind another condition gets a start that leads to it", async () => {
  const changes = ["gold >= 100000 => gold > 100000", "100000 => 99999"];
  const { differing, text } = await generated(VAULT, changes);
  expect(differing).toEqual(changes);
  expect(text).toContain("about: Pins the action buy.");
  expect(text).toMatch(/gold: (999\d\d|100000)/);
});

test("the same input gives the same files, under names that are free", async () => {
  const [changes, there] = [["gold >= 100000 => gold > 100000"], { "out/Buy.txt": "mine" }];
  const { files } = await generated(VAULT, changes, { there });
  expect(Object.keys(files)).toEqual(["out/buy-2.yaml", "out/buy-2.txt"]);
  expect((await generated(VAULT, changes, { there })).files).toEqual(files);
});

test("a start is never past a count that play only comes up to", async () => {
  const game = `state: { day: 0 }
actions: { wait: { do: [day += 1], say: Waited. } }
endings: { late: { if: day == 5000, say: Too late. } }
`;
  const { differing, text } = await generated(game, ["day == 5000 => day >= 5000", "5000 => 5001"]);
  expect(differing).toEqual(["5000 => 5001"]);
  expect(text).toContain("day: 4999");
});

test("a rare draw is forced by a roll", async () => {
  const game = `actions:
  fish:
    outcomes:
      whale: { if: chance(0.000001), say: "A whale of {3 + 4} tons." }
      nothing: { say: Nothing. }
`;
  expect((await generated(game, ["3 => 4"])).text).toContain("{ command: fish, outcome: whale, rolls: [true] }");
});

test("a game with seats, secrets, copies and lists of arguments needs no views", async () => {
  const game = `kinds:
  Player: { table: players, fields: { hand: { type: list of Card, seen_by: self } } }
  Card: { table: cards, fields: { worth: int } }
data:
  players: { Ann: {}, Bo: {} }
  cards: { Gem: { worth: 3 }, Rock: { worth: 1 } }
state: { player: { type: Player, start: Ann } }
turn: player
actions:
  take:
    do: ["player.hand.append(copy(choice(cards)))", "player = first(p for p in players if p != player)"]
  show:
    takes: { some: { type: list of Card, from: player.hand, at_most: 3 } }
    do:
      - { if: sum(c.worth for c in some) > 7, say: Rich., to: player }
`;
  const { differing, text } = await generated(game, ["7 => 6"]);
  expect(differing).toEqual(["7 => 6"]);
  expect(text).toMatch(/> show Gem#\d, Gem#\d, Rock#\d\n$/);
});

test("a signal stops the search, and nothing is claimed", async () => {
  const result = await generated(VAULT, ["100000 => 99999"], { signal: AbortSignal.abort() });
  expect(result).toMatchObject({ differing: [], text: "" });
});
