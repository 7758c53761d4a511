import { expect, test } from "vitest";
import { testScenarios } from "../../src/index.js";
import { HEAD } from "../helpers.js";

const project = (more = {}) => ({
  "content/g/game.yaml": `${HEAD}state: { n: 1 }\nactions: { go: { say: "Gone {n}." } }`,
  "hidden.yaml": "state: { n: 2 }",
  "scenarios/deep/a.yaml": "game: g\nsteps: [go]",
  "scenarios/deep/a.txt": "> go\nGone 1.\n",
  "scenarios/inline.yaml": "game: g\nsteps: [go]\ntranscript: |\n  > go\n  Gone 1.\n",
  ...more,
});
const HIDDEN = { mod: "hidden.yaml", golden: "second" };

test("a second set of golden files leaves the first alone, and is found from any path", async () => {
  const files = project();
  await testScenarios([], { files, ...HIDDEN, update: true });
  expect(files).toEqual(project({ "second/deep/a.txt": "> go\nGone 2.\n", "second/inline.txt": "> go\nGone 2.\n" }));
  for (const path of ["scenarios", "scenarios/deep", "scenarios/deep/a.yaml"])
    expect(await testScenarios(path, { files, ...HIDDEN, strict: true })).toMatchObject({ ok: true });
});

test.each([
  [{ mod: "hidden.yaml" }, "--golden golden/hidden --update scenarios/deep/a.yaml --mod hidden.yaml"],
  [{ set: { n: 3 } }, "--golden golden/n --update scenarios/deep/a.yaml --set n=3"],
  [{ set: { stock: { wood: 2 } } }, `--golden golden/stock --update scenarios/deep/a.yaml --set 'stock={"wood":2}'`],
  [HIDDEN, "--golden second --update scenarios/deep/a.yaml --mod hidden.yaml"],
])("the advice for %o keeps the results apart", async (options, advice) => {
  const stock = `enums: { Good: [wood] }
state: { stock: { type: map of Good to int, start: { wood: 0 } } }
triggers: { t: { after: go, if: "stock['wood'] > 0", say: Wood. } }`;
  const { scenarios } = await testScenarios([], { files: project({ "content/g/more.yaml": stock }), ...options });
  expect(scenarios[0].failures[0]).toContain(`rulebook test ${advice}`);
});

test("a file in the second set that has no scenario gets a warning", async () => {
  const { warnings } = await testScenarios([], { files: project({ "second/deep/old.txt": "> go\n" }), ...HIDDEN });
  expect(warnings).toMatchObject([{ code: "unused-golden", file: "second/deep/old.txt" }]);
});

test("two scenarios cannot share a file there, and the folder cannot be a file", async () => {
  const files = project({ "other/scenarios/inline.yaml": "game: g" });
  await expect(testScenarios(["scenarios", "other"], { files, ...HIDDEN })).rejects.toThrow("share second/inline.txt");
  await expect(testScenarios([], { files, golden: "hidden.yaml" })).rejects.toThrow("kept in a folder");
});

test.each(["scenarios", "./scenarios/"])(
  "other data is not recorded over the usual results by way of %s",
  async (golden) => {
    const files = project();
    await expect(testScenarios([], { files, ...HIDDEN, golden, update: true })).rejects.toThrow(
      "a folder of their own",
    );
    expect(files).toEqual(project());
  },
);

test("the advice asks after the data when a second set is tested without any", async () => {
  const { scenarios } = await testScenarios([], {
    files: project({ "second/deep/a.txt": "> go\nGone 2.\n" }),
    golden: "second",
  });
  expect(scenarios[0].failures[0]).toContain("This run has no --mod or --set.");
});
