import { expect, test } from "vitest";
import { runScenario } from "../../../src/index.js";
import { cli, folderWith, read } from "../../helpers.js";

const RISE = "scenarios/champions/rise-and-fall";

test("run prints the transcript, and nothing else", async () => {
  expect(await cli(`run ${RISE}.yaml`)).toMatchObject({ status: 0, stdout: read(`${RISE}.txt`), stderr: "" });
});

test("--json prints what runScenario gives", async () => {
  const path = "scenarios/text-fighter/seeded-duel.yaml";
  const printed = (await cli(`run ${path} --json --seed 9`)).json();
  expect(printed).toEqual(await runScenario(path, { seed: 9 }));
  expect(printed).toMatchObject({ seed: "9", ending: "knockout", winner: expect.stringMatching(/Ho Yin|Justin/) });
});

test("--mod and --set apply after the scenario's own", async () => {
  const cwd = folderWith({ "s.yaml": "game: champions\ngiven: { state: { treasury: 1 } }\nsteps: [hire Skyclaw]" });
  const { state } = (await cli("run s.yaml --mod gryphon --set treasury=250 --set ruler=007 --json", { cwd })).json();
  expect(state).toEqual({ ruler: "007", treasury: 50, army: ["Skyclaw"] });
});

test("a warning that several scenarios share is shown once", async () => {
  const cwd = folderWith({ "a.yaml": "game: champions", "b.yaml": "game: champions", "m.yaml": "state: { spare: 1 }" });
  expect((await cli("run a.yaml b.yaml --mod m.yaml", { cwd })).stderr.match(/warning:/g)).toHaveLength(1);
});

test("a failed expectation gives status 1, on standard error", async () => {
  const { status, stdout, stderr } = await cli(`run ${RISE}.yaml --set treasury=1001`);
  expect([status, stdout.includes("> status")]).toEqual([1, true]);
  expect(stderr).toContain("expected treasury == 450, which is false\n  Here treasury = 451.");
});

test.each([
  [`run ${RISE}.yaml --set tresury=1`, "Did you mean 'treasury'?"],
  [`run ${RISE}.yaml --set treasury=lots`, "--set:1:10: error: 'lots' is not an int"],
  [`run ${RISE}.yaml --set treasury`, "VARIABLE=VALUE"],
  [`run ${RISE}.yml`, "Did you mean 'rise-and-fall.yaml'?"],
  ["run scenarios", "it is a folder"],
  ["run", "missing required argument"],
  ["rum x", "Did you mean run?"],
  ["test --reporter tap", "pretty, json, junit"],
])("%s is wrong usage", async (args, words) => {
  expect(await cli(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
});
