/** A problem's `fix` is the edit that its hint names. */
import { resolve } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { applyEdit } from "../../../src/engine/problems/text-edit.js";
import { GameLoader, NO_MODS_OR_SETTINGS } from "../../../src/engine/scenario/game-loader.js";
import { ContentError, loadGame } from "../../../src/index.js";
import { staleWarnings } from "../../../src/tools/check/stale-scenarios.js";
import { errorOf, folderWith, HEAD, read } from "../../helpers.js";
import { fuzzRuns } from "../../size.js";
import { damaged, edits, named, readerWith, yamlUnder } from "./damage.js";

const numRuns = fuzzRuns(15, 200);

/** Gives a function from a text for this file to the problems in it. */
const checker =
  (path, game, mods = []) =>
  (text) => {
    const games = new GameLoader(readerWith(path, text));
    const own = (problems) => problems.filter(({ file }) => resolve(file) === resolve(path));
    if (!game) return own(staleWarnings(games, path));
    try {
      return own(games.load({ game: named(game), mods: mods.map(named), given: [] }, NO_MODS_OR_SETTINGS).warnings);
    } catch (error) {
      if (!(error instanceof ContentError)) throw error;
      return own(error.problems);
    }
  };

/** Each slip is written `«typed→meant»`. Its fix must give just what is meant, and that must have no problem. */
function mends(problemsIn, around = (text) => text) {
  return (slip) => {
    const [typed, meant] = ["$1", "$2"].map((side) => around(slip.replace(/«(.*?)→(.*?)»/gs, side)));
    const [first] = problemsIn(typed);
    expect(first?.fix, first?.hint ?? first?.message).toBeDefined();
    expect(applyEdit(typed, first.fix)).toBe(meant);
    expect(problemsIn(meant).filter(({ code }) => code !== "unused")).toEqual([]);
  };
}

const GAME = `${HEAD}enums: { Mood: [calm, angry, "it's odd", "up, down"] }
kinds:
  Enemy:
    table: foes
    fields:
      health: { type: int, default: 1 }
      mood: { type: Mood, default: calm }
      moods: list of Mood
      note: { type: text, default: "" }
  Troll: { extends: Enemy }
data: { foes: foes.csv }
state: { gold: 0, hand: { type: list of int }, mood: { type: Mood, start: calm }, rival: { type: Enemy } }
actions:
  fight:
    takes: { foe: Enemy, how: Mood }
    outcomes: { victory: { do: [gold += 1] } }
routines: { reward: { do: [gold += 1] } }
`;
const folder = folderWith({
  "game.yaml": GAME,
  "foes.csv": "name\nGoblin\nCave Bear\n",
  "mods/harder.yaml": "state: { gold: 1 }",
  "mods/mod.yaml": "",
});
const inMod = checker(`${folder}/mods/mod.yaml`, folder, [`${folder}/mods/mod.yaml`]);

describe("a formula", () => {
  test.each([
    "«glod→gold» += 1",
    "gold = rival.«helth→health»",
    "«rewrad→reward»()",
    "«reward→reward()»",
    "hand.«push→append»(1)",
    "hand.«append→extend»([1])",
    "gold «==→=» 1",
    "gold«++→ += 1»",
    "gold = «hand.size()→len(hand)»",
    "gold = 1 if gold > 1 «&&→and» gold < 5 else 2",
    "gold = 2 «×→*» 3",
    "gold = 1 if chance(«50→50 / 100») else 0",
    "rival = «Goblin→foes['Goblin']»",
    "rival = foes[«'Gobiln'→'Goblin'»]",
    "rival = «rival.copy()→copy(rival)»",
    "mood = «angry→'angry'»",
    "mood = «‘angry’→'angry'»",
    `mood = «'its odd'→'it\\'s odd'»`,
    "«gold = gold > 1 ? 2 : 3→gold = 2 if gold > 1 else 3»",
    `"gold = len('😀\\u00e9\\"') + «glod→gold»"`,
    `"mood = \\"«angyr→angry»\\""`,
    `"mood = '«its→it\\\\'s» odd'"`,
    "'mood = «angry→''angry''»'",
    "gold = 1 +\n        «glod→gold»",
    ">\n      gold = len('😀')\n      + «glod→gold»\n      + 1",
    "|-\n      gold = 1 if gold > 1 «&&→and» gold\n        < 5\n        else 2",
    "say: 😀 has {«glod→gold»}",
    "say: |\n        😀\n\n        {«glod→gold»} left",
    `say: «{gold} left→"{gold} left"»`,
    `say: «Gold: {gold}→"Gold: {gold}"»`,
    `say: «Round #3→"Round #3"»`,
    "say: a «}→}}» b",
    `{ if: «hand→len(hand) > 0», say: x }`,
    `{ if: «rival == Goblin→"rival == foes['Goblin']"», say: x }`,
    "if: «!→not »true\n      say: x",
    "if« gold > 1→: gold > 1\n      do»:\n        - gold = 1",
  ])(
    "%s",
    mends(inMod, (text) => `opening:\n  do:\n    - ${text}\n`),
  );
});

describe("a mod", () => {
  test.each([
    "«stat→state»: { gold: 1 }",
    "state: { «godl→gold»: 1 }",
    "state: { mood: «angyr→angry» }",
    `state: { mood: «up down→"up, down"» }`,
    "state: { rival: '«Gobiln→Goblin»' }",
    "state: { other: { type: list of «integer→int» } }",
    "state: { «my gold→my_gold»: 1 }",
    "state: { «gold:1→gold: 1» }",
    "state: { gold: «1,000→1000» }",
    "state: { gold: «!!binary →»1 }",
    "state: { gold: 1, mask: «0x10→16» }\nviews: { v: { say: '{mask}' } }",
    "routines:\n  reward:\n    do:\n      - say: Well done.\n«        →      »- gold += 1\n",
    "routines:\n  reward:\n    do:\n      - say: Well done.\n«          →      »- gold += 1\n",
    "state: { hand: «1→[1]» }",
    "state:\n  «hand+: [1]→hand: { add: [1] }»\n",
    "state:\n  «hand+:\n    - 1→hand: { add: [1] }»\n  gold: 1\n",
    "state:\n  hand: «!add [1]→{ add: [1] }»\n",
    "state:\n«\t→  »gold: 1\n«\t→  »mood: calm\nabout: |\n  a\n  \tb\n",
    "state:\n  gold:«\u00a0→ »1\n",
    "state:\n  gold: 1\n«   →  »mood: calm\n",
    "state:\n  gold: 1\n  mood« →: »calm\n",
    "state:\n  gold: 1\n  mood:«→ »calm\n",
    "«```yaml\n→»state: { gold: 1 }\n«```\n→»",
    `about: «"Hard→"Hard"»\n`,
    "opening:\n  do:« gold = 1→\n      - gold = 1»\n",
    "opening:\n  «then→do»: [gold = 1]\n",
    "kinds: { Ogre: { extends: «Enmy→Enemy» } }",
    "kinds:\n  Ogre:\n    extends: Enemy\n«    table: ogres\n→»",
    "data: { «fose→foes»: { Imp: {} } }",
    "data: { foes: { Imp: { kind: «Trol→Troll» } } }",
    "data: { foes: { Imp: { «helth→health»: 2 } } }",
    "data: { foes: { «Gobiln→Goblin»: null } }",
    "data:\n  foes:\n    Goblin:\n      moods:«\n      - append: calm→ { add: [calm] }»\n",
    "data:\n  foes:\n    Goblin:\n      moods: «[+calm]→{ add: [calm] }»\n",
    'data:\n  foes:\n    Goblin:\n      note:«\n      - a→ "- a"»\n',
    "overrides: { foes.«Gobiln→Goblin».health: 2 }",
    "overrides: { «Goblin→foes.Goblin».health: 2 }",
    "overrides: { Enemy.«helth→health»: 2 }",
    `overrides: { Enemy.moods: "calm, «angyr→angry»" }`,
    "replace: [routines.«rewrad→reward»]",
    "requires: [«hardr→harder»]",
    "triggers: { t: { after: «fihgt→fight».victory, say: x } }",
    "triggers: { t: { after: fight.«victroy→victory», say: x } }",
    "triggers:\n  t:\n    after: «fight, reward→[fight, reward]»\n    say: x\n",
    "bots: { b: [{ action: «fihgt→fight» }] }",
    "actions: { «figth→fight»: { say: x } }",
    'actions:\n  bet:\n    takes:\n      n:\n        type: int\n        from:«\n        - 1\n        - 2→ "[1, 2]"»\n',
    "\ufeffabout: e\u0301\r\nstate:\r\n«\t→  »gold: 1\r\n«\t→  »mood: calm\r\n",
  ])("%j", mends(inMod));
});

describe("a game's own file", () => {
  const inGame = checker(`${folder}/game.yaml`, folder);
  test.each([GAME.replace("foes.csv", "./«fose→foes».csv"), GAME.replace("format: 1\n", "«→format: 1\n»")])(
    "%#",
    mends(inGame),
  );
});

describe("a CSV file", () => {
  test.each([
    "name,«helth→health»\nImp,1\n",
    "name,kind\n😀, «Trol→Troll» \n",
    `name,mood\nImp,«up down→"up, down"»\n`,
    `name,note,moods\nImp,"a ""b""\nc","calm, «angyr→angry»; calm"\n`,
  ])("%j", mends(checker(`${folder}/foes.csv`, folder)));
});

describe("a scenario", () => {
  const inScenario = checker(`${folder}/scenarios/one.yaml`);
  test.each([
    "steps: [«fihgt→fight» Goblin calm]",
    "steps: [fight «Gobiln→Goblin» calm]",
    `steps: [fight «CaveBear→"Cave Bear"» calm]`,
    `steps: ["fight Goblin «angyr→angry»"]`,
    "steps: [{ command: fight Goblin calm, outcome: «victroy→victory» }]",
    "steps: [{ expect: «glod→gold» == 0 }]",
    "steps: [{ bot: «randm→random» }]",
    "steps:\n  - «→command: »fight Goblin calm\n    outcome: victory",
    "mods: [«hardr→harder»]\nsteps: []",
  ])(
    "%j",
    mends(inScenario, (text) => `game: ..\n${text}\n`),
  );
  test("its game", () => mends(inScenario)("game: «champoins→champions»\nsteps: []"));
});

test("a fix counts characters, and has a name for its button", () => {
  expect(inMod("opening:\n  say: 😀 {glod}")[0].fix).toEqual({
    label: "Change to 'gold'",
    from: { line: 2, column: 11 },
    to: { line: 2, column: 15 },
    text: "gold",
  });
  expect(inMod("opening:\n  say: a: b")[0].fix.label).toBe("Put it in quotes");
});

test.each([
  ["a game's name", () => loadGame("champoins")],
  ["a setting", () => loadGame(folder, { set: { mood: "angyr" } })],
])("%s is in no file, and has no fix", async (_, load) => {
  const problem = await errorOf(load());
  expect(problem.hint).toContain("Did you mean");
  expect(problem).not.toHaveProperty("fix");
});

test.each([
  "state:\n  hand+:\n    - 1 # why\n    - 2\n",
  "data: { foes: { Goblin: { moods: [+calm, -angry] } } }",
  "data: { foes: { Goblin: { moods: { append: [calm], drop: [angry] } } } }",
])("%j has no fix, which would lose some of it", (text) => {
  const [problem] = inMod(text);
  expect(problem.hint).toContain("a mod writes");
  expect(problem).not.toHaveProperty("fix");
});

describe("in shipped files that are damaged", () => {
  const DEFINITE = /Did you mean|Write it like this|^Put it in quotes|would line up|Type ordinary|straight quotes/;

  function expectFixesToWork(problemsIn, text) {
    const problems = problemsIn(text);
    const [first] = problems;
    if (first && DEFINITE.test(first.hint) && !/has what is missing/.test(first.hint))
      expect(first.fix, first.hint).toBeDefined();
    for (const { fix, code, message, line, column } of problems.filter(({ fix }) => fix).slice(0, 3)) {
      expect(problemsIn(applyEdit(text, fix))).not.toContainEqual(
        expect.objectContaining({ code, message, line, column }),
      );
    }
  }

  test.each([
    ["content", (path, file) => checker(path, file.split(/[\\/]/)[0], file.includes("mods") ? [path] : [])],
    ["scenarios", (path) => checker(path)],
  ])("each fix removes its problem, and a definite hint has one: %s", (top, checkerOf) => {
    fc.assert(
      fc.property(fc.constantFrom(...yamlUnder(top)), edits, (file, list) => {
        const path = `${top}/${file}`;
        expectFixesToWork(checkerOf(path, file), damaged(read(path).replace(/^(#.*\n)+/, ""), list));
      }),
      { numRuns },
    );
  });
});
