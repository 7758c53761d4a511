import { expect, test } from "vitest";
import { cli, folderWith, HEAD, SHIPPED } from "../../helpers.js";

const coverageOf = async (cwd, paths = "") =>
  (await cli(`test --coverage --reporter json ${paths}`.trim(), { cwd })).json().coverage;

test("the shipped scenarios reach everything in the shipped content, and load every mod", async () => {
  const { reached, total, missed, files } = await coverageOf(".");
  expect([missed, reached]).toEqual([[], total]);
  const loaded = files.map(({ file }) => file);
  // One mod changes an action and a bot, and the other only data. So they have no entries of their own to reach.
  const own = SHIPPED.filter(({ mods }) => !["random-challenges", "deep-dish"].includes(mods[0]));
  for (const { game, mods } of own)
    expect(loaded).toContain(`content/${game}/${mods[0] ? `mods/${mods[0]}` : "game"}.yaml`);
  expect((await coverageOf(".", "starter/scenarios")).missed).toEqual([]);
});

test("what is missed is named by file and line, and a mod counts once a scenario loads it", async () => {
  const files = {
    "content/g/game.yaml": `${HEAD}kinds:
  Cup:
    table: cups
    fields: { n: { type: int, default: 0 } }
    rules: { full: n > 0, real: true }
data: { cups: { A: {} } }
actions:
  go:
    takes: { cup: Cup }
    refuse: { spilt: { if: cup.full or not cup.real } }
    do:
      - if: true
        say: yes
        else: [say: no]
      - for: c in cups
        say: one
        empty: [say: none]
    outcomes: { rare: { if: false }, usual: {} }
triggers: { never: { after: go, if: false } }
endings: { far: { if: false } }
views: { look: { say: hm } }`,
    "content/g/mods/m.yaml": "views: { peek: { say: hm } }",
    "scenarios/a.yaml": "game: g\nsteps: [{ command: go A, outcome: usual }]\ntranscript: false",
  };
  const { reached, total, missed } = await coverageOf(folderWith(files));
  expect(missed.map(({ line, what }) => `${line} ${what}`)).toEqual([
    "7 rule Cup.full being true",
    "12 refusal go.spilt",
    "16 'else' branch",
    "19 'empty' branch",
    "20 outcome go.rare",
    "21 trigger never",
    "22 ending far",
    "23 view look",
  ]);
  expect([reached, total]).toEqual([5, 13]);
  const cwd = folderWith({ ...files, "scenarios/b.yaml": "game: g\nmods: [m]\nending: none\ntranscript: false" });
  expect(await coverageOf(cwd)).toMatchObject({ reached: 5, total: 14 });
  expect((await cli("test --coverage", { cwd })).stdout).toContain("content/g/mods/m.yaml:1: not reached: view peek");
});

test("what only score and guess use is not asked of scenarios", async () => {
  const game = `${HEAD}kinds:
  Cup: { table: cups, rules: { worth: inner, inner: 1, hunch: 2, both: 3, idle: 4 } }
data: { cups: { A: {} } }
state: { cup: { type: Cup, start: A }, pea: { start: 0, seen_by: none } }
score: cup.worth + cup.both
guess: { do: [imagine()] }
routines: { imagine: { do: [{ if: pea == 0, do: [pea = cup.hunch] }] } }
actions: { go: { say: "{cup.both}" } }`;
  const cwd = folderWith({
    "content/g/game.yaml": game,
    "scenarios/s.yaml": "game: g\nsteps: []",
    "scenarios/s.txt": "",
  });
  expect((await coverageOf(cwd)).missed.map(({ what }) => what)).toEqual([
    "rule Cup.both",
    "rule Cup.idle",
    "action go",
  ]);
});
