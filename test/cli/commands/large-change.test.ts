import { expect, test } from "vitest";
import { changedLines } from "../../../src/engine/scenario/diff.js";
import { testScenarios } from "../../../src/index.js";
import { cli, folderWith, HEAD, read } from "../../helpers.js";

const game = ({ buy = "buy", tea = 3, jam = 5, purse = "purse" } = {}) => `${HEAD}
state: { ${purse}: 10 }
rules: { price: { takes: { n: int }, value: "${tea} if n == 1 else ${jam}" } }
actions:
  ${buy}:
    takes: { n: { type: int, from: "[1, 2]" } }
    refuse: { poor: { if: ${purse} < price(n), say: Too dear. } }
    do: ["${purse} -= price(n)"]
    say: "Paid {price(n)}, leaving {${purse}}."
`;

/** Eight recorded scenarios, of which five buy the first thing, and then a change to their game. */
async function changed(change) {
  const files = { "content/g/game.yaml": game() };
  for (let i = 0; i < 8; i++) {
    const buy = `buy ${i < 5 ? 1 : 2}`;
    files[`scenarios/${i}.yaml`] = `game: g\nsteps:\n  - ${buy}\n  - ${buy}\n  - expect: purse < 10\n`;
  }
  expect(await testScenarios([], { files, update: true })).toMatchObject({ ok: true });
  return { ...files, "content/g/game.yaml": game(change) };
}

const heads = (text) => text.split("\n").filter((line) => line.startsWith("FAIL"));

test("two changed prices are two causes", async () => {
  const { status, stdout } = await cli("test", { cwd: folderWith(await changed({ tea: 4, jam: 2 })) });
  expect([status, ...heads(stdout)]).toEqual([
    1,
    "FAIL 5 scenarios: in the reply to 'buy', 3 is now 4",
    "FAIL 3 scenarios: in the reply to 'buy', 5 is now 2",
  ]);
  expect(stdout).toContain("-Paid 3, leaving 7.\n    +Paid 4, leaving 6.");
  expect(stdout).toContain("rulebook test --update scenarios\n");
});

test.each([
  ["You hold Rook.", "You hold Rook, Bishop.", "'Bishop' is now said"],
  ["You hold Pawn, Rook.", "You hold Rook.", "'Pawn' is no longer said"],
  ["Go on now.", "Go on, now.", "',' is now said"],
  ["You have 1,250 coins.", "You have 1,300 coins.", "1,250 is now 1,300"],
  ["It weighs 2.5.", "It weighs 2.75.", "2.5 is now 2.75"],
  ["You draw.", "You draw Imp#2 (tapped).", "'Imp#2 (tapped)' is now said"],
  ["It's over.", "It isn't over.", "'It's' is now 'It isn't'"],
])("the change from %j to %j is named as the game spells it", async (before, after, cause) => {
  const cwd = folderWith({
    "content/g/game.yaml": `${HEAD}\nopening: { say: "${after}" }`,
    ...Object.fromEntries(
      [..."abcdefgh"].map((name) => [`scenarios/${name}.yaml`, `game: g\ntranscript: "${before}"`]),
    ),
  });
  expect(heads((await cli("test", { cwd })).stdout)).toEqual([`FAIL 8 scenarios: in the opening, ${cause}`]);
});

test("a renamed action is one cause, and what follows from it is not told", async () => {
  const files = await changed({ buy: "get" });
  const { scenarios } = await testScenarios([], { files });
  expect(scenarios[0].failures).toEqual([expect.stringContaining("step 1 (buy 1): the command was refused")]);
  const { stdout } = await cli("test", { cwd: folderWith(files) });
  expect(heads(stdout)).toEqual(["FAIL 8 scenarios: the game has no command 'buy'"]);
  expect(stdout).not.toContain("--update");
});

test("a renamed variable's error is shown once", async () => {
  const { status, stderr } = await cli("test", { cwd: folderWith(await changed({ purse: "gold" })) });
  expect([status, stderr.match(/error:/g).length]).toEqual([2, 1]);
  expect(stderr).toContain("in 7 more places");
});

test.each([{}, { golden: "second" }])("update with %o warns of each step that became a refusal", async (options) => {
  const files = await changed({ jam: 6 });
  files["scenarios/6.yaml"] = "game: g\nsteps: [buy 2, { command: buy 2, outcome: poor }]";
  files["scenarios/7.yaml"] = "game: g\nsteps: [buy 1, buy 2, buy 2]";
  const { warnings } = await testScenarios([], { files, update: true, ...options });
  expect(warnings).toMatchObject([
    { code: "now-refused", file: "scenarios/5.yaml", line: 4, hint: expect.stringContaining("Paid 5, leaving 0.") },
    { code: "now-refused", file: "scenarios/7.yaml", message: expect.stringContaining("step 3") },
  ]);
});

test("an expectation that keeps a changed transcript from being recorded is named", async () => {
  const { stdout } = await cli("test --update", { cwd: folderWith(await changed({ tea: 0 })) });
  expect(heads(stdout)).toEqual(["FAIL 5 scenarios: in the reply to 'buy', 3 is now 0"]);
  expect(stdout).toContain("scenarios/4.yaml:5:13: step 3: expected purse < 10, which is false");
});

test("other data is never recorded over the usual results", async () => {
  const files = await changed({});
  const cwd = folderWith(files);
  expect(await cli("test --update --set purse=9 scenarios/0.yaml", { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("rulebook test --golden golden/purse --update scenarios/0.yaml --set purse=9"),
  });
  expect(read(cwd, "scenarios/0.txt")).toBe(files["scenarios/0.txt"]);
  await expect(testScenarios([], { files, update: true, set: { purse: 9 } })).rejects.toThrow("needs --golden");
});

test.each(["junit", "json"])("update with the %s reporter names what it rewrites", async (reporter) => {
  const cwd = folderWith(await changed({ tea: 4 }));
  const { stderr } = await cli(`test scenarios/0.yaml --update --reporter ${reporter}`, { cwd });
  expect(stderr).toBe("wrote scenarios/0.txt (2 lines changed)\n");
});

test("update counts the lines that it changes", async () => {
  const { changes } = await testScenarios("scenarios/0.yaml", { files: await changed({ tea: 4 }), update: true });
  expect(changes).toEqual([{ file: "scenarios/0.txt", lines: 2 }]);
  expect(["abc", "aXYc", "c", "Xbcd"].map((after) => changedLines([..."abc"], [...after]))).toEqual([0, 2, 2, 2]);
});

test("run prints several scenarios under their names, and goes on after an invalid one", async () => {
  const cwd = folderWith({
    "content/g/game.yaml": game(),
    "s/a.yaml": "game: h",
    "s/b.yaml": "game: g\nsteps: [buy 1]",
  });
  const stdout = "== s/a.yaml ==\n\n== s/b.yaml ==\n> buy 1\nPaid 3, leaving 7.\n";
  expect(await cli("run s/a.yaml s/b.yaml", { cwd })).toMatchObject({ status: 2, stdout });
  expect((await cli("run s/a.yaml s/b.yaml --json", { cwd })).json().scenarios).toMatchObject([
    { file: "s/a.yaml", problems: [{ line: 1 }] },
    { file: "s/b.yaml", state: { purse: 7 } },
  ]);
});
