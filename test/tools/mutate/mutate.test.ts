import { expect, test } from "vitest";
import { loadedOf } from "../../../src/api/game.js";
import * as browser from "../../../src/browser.js";
import { loadGame, mutate, testScenarios, UsageError } from "../../../src/index.js";
import { mutantsOf } from "../../../src/tools/mutate/mutant.js";
import { cli, folderWith, gameOf, HEAD, read } from "../../helpers.js";

const SHOP = `${HEAD}state:
  gold: 5
actions:
  buy:
    refuse:
      poor: { if: gold < 3, say: Too poor. }
    do:
      - gold -= 3
    say: "{gold} left."
`;

const project = (more = {}) => ({
  "content/shop/game.yaml": SHOP,
  "scenarios/twice.yaml": "game: shop\nsteps: [buy, buy]\n",
  "scenarios/twice.txt": "> buy\n2 left.\n> buy\nToo poor.\n",
  ...more,
});
const mutated = async (files, options, load) => mutate(await loadGame("shop", { files, ...load }), options);
const said = ({ survivors }) => survivors.map(({ was, now }) => `${was} => ${now}`);
const changesTo = async (sections) => said({ survivors: mutantsOf(loadedOf(await gameOf(sections), "test").game) });

test("a boundary that no scenario meets survives, and is told at its place", async () => {
  const report = await mutated(project());
  expect(report).toMatchObject({ ok: false, written: [], scenarios: 1 });
  expect(report.caught + report.survivors.length).toBe(report.total);
  expect(report.survivors).toContainEqual({
    file: "content/shop/game.yaml",
    line: 8,
    column: 19,
    part: "action buy",
    was: "gold < 3",
    now: "gold <= 3",
    differs: true,
  });
  expect(said(report)).not.toContain("gold -= 3 => gold += 3");
  expect(await browser.mutate(await browser.loadGame("shop", { files: project() }))).toEqual(report);
});

test("what is written passes, catches the survivors, and is not written twice", async () => {
  const files = project();
  const first = await mutated(files, { write: "more" });
  expect(first.ok).toBe(true);
  expect(first.written).toEqual(Object.keys(files).filter((file) => file.startsWith("more/")));
  expect(await testScenarios("more", { files })).toMatchObject({ ok: true });
  expect(await mutated(files, { write: "more" })).toMatchObject({ ok: true, written: [], caught: first.total });
});

test("with a golden folder, golden files are read and written there", async () => {
  const files = project({ "kept/twice.txt": "> buy\n3 left.\n> buy\n0 left.\n" });
  const options = [{ write: "scenarios", golden: "kept" }, { set: { gold: 6 } }];
  const { written } = await mutated(files, ...options);
  expect(written[1]).toMatch(/^kept\/.*\.txt$/);
  expect(await mutated(files, ...options)).toMatchObject({ ok: true, written: [] });
});

test("a scenario with a given start, or with only an expect, catches changes too", async () => {
  const exact =
    "game: shop\ngiven: { state: { gold: 3 } }\ntranscript: false\nsteps:\n  - { command: buy, expect: gold == 0 }\n";
  const survivors = said(
    await mutated(project({ "scenarios/exact.yaml": exact }), { scenarios: "scenarios/exact.yaml" }),
  );
  expect(survivors).not.toContain("gold < 3 => gold <= 3");
  expect(survivors).toContain("5 => 6");
  expect(survivors).toContain("{gold} => ");
});

test("each mod is covered, each place is changed once, and any mod's scenario may catch it", async () => {
  const mod = { "content/shop/mods/rich.yaml": "state:\n  gold: 6\n  bonus: 1\n" };
  const scenario = {
    "scenarios/rich.yaml": "game: shop\nmods: [rich]\nsteps: [buy, buy]\n",
    "scenarios/rich.txt": "> buy\n3 left.\n> buy\n0 left.\n",
  };
  const [alone, unused, used] = [
    await mutated(project()),
    await mutated(project(mod)),
    await mutated(project({ ...mod, ...scenario })),
  ];
  expect(unused.total).toBe(alone.total + 4);
  expect(said(unused)).toEqual(expect.arrayContaining(["6 => 7", "gold < 3 => gold <= 3"]));
  expect(said(used)).not.toContain("6 => 7");
  expect(said(used)).not.toContain("gold < 3 => gold <= 3");
  const asked = await mutated(project({ ...mod, ...scenario }), {}, { mods: ["rich"] });
  expect(asked).toMatchObject({ scenarios: 1, leftOut: ["scenarios/twice.yaml"] });
});

test("a change that never stops is caught", async () => {
  const files = {
    "content/shop/game.yaml": `${HEAD}state: { n: 0 }\nactions:\n  tick: { auto: n < 2, do: [n += 1] }\n`,
    "scenarios/opens.yaml": "game: shop\nsteps: []\n",
    "scenarios/opens.txt": "",
  };
  const survivors = said(await mutated(files));
  expect(survivors).toContain("2 => 3");
  expect(survivors).not.toContain("n += 1 => ");
});

test("a change that only takes much longer is not caught, and makes no difference", async () => {
  const files = {
    "content/shop/game.yaml": `${HEAD}state: { few: 2, many: 30000 }
views: { look: { say: "{min(i for i in range(few))}" } }`,
    "scenarios/look.yaml": "game: shop\nsteps: [look]\n",
    "scenarios/look.txt": "> look\n0\n",
  };
  const { survivors } = await mutated(files);
  expect(survivors.find(({ was, now }) => was === "few" && now === "many")).toMatchObject({ differs: false });
});

test("a scenario that fails already is refused", async () => {
  const trying = mutated(project({ "scenarios/twice.txt": "> buy\n1 left.\n" }));
  await expect(trying).rejects.toThrow(UsageError);
  await expect(trying).rejects.toThrow(/1 scenario fails before any rule is changed:\n {2}scenarios\/twice.yaml/);
  await expect(mutated(project(), { scenarios: "typo" })).rejects.toThrow("there is no file or folder typo");
});

test("a turn that names the wrong seat is noticed, though no message says whose move it is", async () => {
  const files = {
    "content/shop/game.yaml": `${HEAD}enums: { Side: [Ann, Bob] }
state: { n: 0, first: { type: Side, start: Ann }, second: { type: Side, start: Bob } }
turn: first if n % 2 == 0 else second
actions: { pass: { do: [n += 1], say: "{n}" } }`,
  };
  const { survivors } = await mutated(files, { write: "scenarios" });
  const swapped = survivors.find(({ part, now }) => part === "turn" && now.startsWith("second if"));
  expect(swapped).toMatchObject({ differs: true, caughtBy: expect.any(String) });
  expect(files[swapped.caughtBy]).toContain("{ as: Ann, command: pass }");
});

test.each(["solve pig --goal won --set target=6", "simulate pig --sample 1 --moves 3"])(
  "%s writes who moves",
  async (args) => {
    const cwd = folderWith();
    await cli(`${args} --out way.yaml`, { cwd });
    expect(read(cwd, "way.yaml")).toContain("{ as: Red, command: ");
    expect((await cli("test way.yaml", { cwd })).status).toBe(0);
  },
);

test("a signal gives what there is", async () => {
  const stop = new AbortController();
  const report = await mutated(project(), { signal: stop.signal, onProgress: (done) => done === 3 && stop.abort() });
  expect(report).toMatchObject({ ok: false, interrupted: true });
  expect(report.caught + report.survivors.length).toBe(3);
});

test("a signal stops it in the middle of a slow scenario", async () => {
  const files = {
    "content/shop/game.yaml": `${HEAD}state: { n: 0 }\nactions: { count: { do: ["n = sum(i % 7 for i in range(50000))"] } }`,
    "scenarios/slow.yaml": "game: shop\ntranscript: false\nending: none\nsteps: [{ bot: random, moves: 1000 }]\n",
  };
  const game = await loadGame("shop", { files });
  expect(await mutate(game, { signal: AbortSignal.timeout(1) })).toMatchObject({ interrupted: true, scenarios: 0 });
});

test("the changes are those that authors make, in their words", async () => {
  const changes = await changesTo(`enums: { Mood: [calm, cross, sad] }
kinds:
  Pet:
    table: pets
    fields: { age: { type: int, default: 2 }, size: int, cost: int }
    sets: { cost: size * (age + 1) }
data:
  pets: { Rex: { size: 3 }, Tom: { size: 1 } }
state:
  mood: { type: Mood, start: calm }
  home: { type: list of Pet }
  n: 0
actions:
  adopt:
    takes: { pet: Pet, days: { type: int, min: 1, max: 3 } }
    refuse:
      here: { if: pet in home, say: No. }
      cross: { if: mood != 'calm' and not any(p.age > 1 for p in home), say: Not now. }
    do:
      - home.append(pet)
      - n += min(days, pet.cost) // 2
      - say: "{first(p for p in home):<5} {n}"
    outcomes:
      lucky: { if: chance(0.5) }
      plain: { say: Fine. }
triggers:
  sulk: { after: adopt.lucky, do: [mood = 'cross'] }
endings:
  full: { if: 0 < n < 9, say: Done. }
`);
  const expected = [
    "2 => 3",
    "calm => cross",
    "size * (age + 1) => size + (age + 1)",
    "age + 1 => age - 1",
    "3 => 4",
    "refusal here => ",
    "here, then cross => cross, then here",
    "pet in home => pet not in home",
    "mood != 'calm' => mood == 'sad'",
    "mood != 'calm' and not any(p.age > 1 for p in home) => mood != 'calm' or not any(p.age > 1 for p in home)",
    "not any(p.age > 1 for p in home) => any(p.age > 1 for p in home)",
    "any(p.age > 1 for p in home) => all(p.age > 1 for p in home)",
    "p.age => p.size",
    "home => pets",
    "home => reversed(home)",
    "home => sorted(home, it.size)",
    "home.append(pet) => home.insert(0, pet)",
    "n += min(days, pet.cost) // 2 => n = min(days, pet.cost) // 2",
    "min(days, pet.cost) // 2 => ceil(min(days, pet.cost) / 2)",
    "min(days, pet.cost) => max(days, pet.cost)",
    "pet.cost => 9",
    "{first(p for p in home):<5} => {first(p for p in home):>5}",
    "0.5 => 0.55",
    "after: adopt.lucky => after: adopt",
    "0 < n < 9 => n < 9",
    "ending full => ",
  ];
  expect(expected.filter((change) => !changes.includes(change))).toEqual([]);
});

test("a kind's rule is made wrong for some of its rows", async () => {
  const changes = await changesTo(`kinds:
  Pet: { table: pets, abstract: true, fields: { size: int }, rules: { cost: size * 2, walks: { type: bool } } }
  Dog: { extends: Pet, fields: { old: bool }, rules: { walks: true } }
data:
  pets: { Rex: { kind: Dog, size: 3, old: true } }
views:
  show: { takes: { pet: Pet }, say: "{pet.cost} {pet.walks}" }
`);
  expect(changes).toEqual(
    expect.arrayContaining(["true => old", "true => not old", "inherits cost => cost: size * 2 + 1"]),
  );
});

test.each([
  ["Dog", "Cat"],
  ["Cat", "Dog"],
])("a rule that play uses for %s is changed, though only a bot uses it for %s", async (played, other) => {
  const changes = await changesTo(`kinds:
  Pet: { table: pets, abstract: true, fields: { size: int }, rules: { cost: size * 7 } }
  Dog: { extends: Pet }
  Cat: { extends: Pet }
data:
  pets: { Rex: { kind: Dog, size: 3 }, Tom: { kind: Cat, size: 1 } }
actions:
  walk: { takes: { pet: ${played} }, say: "{pet.cost}" }
  feed: { takes: { pet: ${other} }, say: Fed. }
bots: { thrifty: [{ action: feed, best: pet.cost }] }
`);
  expect(changes).toContain("7 => 8");
});

test("what no scenario could notice is not changed", async () => {
  const rest =
    "rules: { worth: 7 }\nscore: worth\ninvariants: { low: 1 < 8 }\nbots: { shy: [{ action: wait, if: 2 < 9 }] }\n";
  expect(await changesTo(`actions:\n  wait: { say: Tick. }\n${rest}`)).toEqual(["say: Tick. => "]);
});

test("the command shows each survivor in its line, and fails until scenarios are written", async () => {
  const cwd = folderWith(project());
  const { status, stdout } = await cli("mutate shop", { cwd });
  expect(status).toBe(1);
  expect(stdout).toContain(
    "content/shop/game.yaml:8  action buy\n  was  poor: { if: gold < 3, say: Too poor. }\n  now  poor: { if: gold <= 3, say: Too poor. }\n",
  );
  const written = await cli("mutate shop --write scenarios --json", { cwd });
  expect(written.status).toBe(0);
  expect(written.json().written.length).toBeGreaterThan(0);
});

test.each(["content/shop", "content/shop/mods", "content/shop/parts"])("nothing is written into %s", async (write) => {
  const files = project({
    "content/shop/game.yaml": `${SHOP}include: [parts]\n`,
    "content/shop/parts/a.yaml": "about: A",
  });
  const before = Object.keys(files);
  await expect(mutated(files, { write })).rejects.toThrow(UsageError);
  expect(Object.keys(files)).toEqual(before);
});

test("a wrong winner that no transcript shows is found, and fails the scenario that is written", async () => {
  const game = (winner) => `${HEAD}state: { over: false }
actions: { stop: { do: [over = true] } }
endings: { end: { if: over, winner: "'${winner}'" } }`;
  const files = { "content/shop/game.yaml": game("Red") };
  const { survivors } = await mutated(files, { write: "scenarios" });
  expect(survivors.find(({ was }) => was.startsWith("winner"))).toMatchObject({ differs: true });
  expect((await testScenarios(["scenarios"], { files })).failed).toBe(0);
  files["content/shop/game.yaml"] = game("Blue");
  expect((await testScenarios(["scenarios"], { files })).failed).toBeGreaterThan(0);
});
