/** The saves in test/saves were written by the releases that wrote format 1. They are never to be edited. */
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { loadGame, resume, runScenario } from "../../../src/index.js";
import { cli, errorOf, faultOf, folderWith, read } from "../../helpers.js";

const saved = (name) => read("test/saves", name);

test.each(readdirSync("test/saves"))("%s replays, resumes, and is saved again as format 1", async (name) => {
  expect((await runScenario(`test/saves/${name}`)).failures).toEqual([]);
  const match = resume(saved(name));
  const written = saved(name).split("transcript: |\n")[1].replace(/^ {2}/gm, "");
  expect(`${match.transcript.join("\n")}\n`).toBe(written);
  expect(match.save()).toContain("\nformat: 1\n");
  expect(resume(match.save()).transcript).toEqual(match.transcript);
});

test.each(["market-7bf5a39.yaml", "market-5c8d740.yaml"])("%s plays on with its own decimals and chance", (name) => {
  const match = resume(saved(name));
  expect(match.send("burn").lines).toEqual(["Oil 0.6000000000000001, false, 2, 1.00"]);
  expect(match.send("gamble").lines).toEqual(["Won\u2028true"]);
});

test("a save whose game would be refused plays on, against its searching bot", async () => {
  const match = resume(saved("masks-5c8d740.yaml"));
  expect(match.legalMoves()).toEqual(["try 2", "try 3"]);
  const cwd = folderWith({ "s.yaml": saved("masks-5c8d740.yaml") });
  const { status, stdout } = await cli("play --resume s.yaml", { cwd, input: "try 2\n" });
  expect([status, stdout.split("\n").slice(-5)]).toEqual([0, ["> try 2", "Tried, true.", "> try", "Tried, true.", ""]]);
  const asToday = saved("masks-5c8d740.yaml").replace("\nformat: 1", "\nformat: 2");
  expect(() => resume(asToday)).toThrow(/'Suoth' is no seat/);
});

test("a new save has format 2, and today's faults", async () => {
  const game = "format: 1\ntitle: T\nstate: { p: 60 }\nactions: { go: { let: { hit: chance(p) }, say: '{hit}' } }";
  const save = (await loadGame("g", { files: { "g/game.yaml": game } })).start().save();
  expect(save).toContain("\nformat: 2\n");
  expect(faultOf(() => resume(save).send("go")).code).toBe("chance-range");
});

test.each([2, 3])("a scenario cannot have format %s", async (format) => {
  const home = folderWith({ "s.yaml": `format: ${format}\ngame: pig` });
  expect(await errorOf(runScenario(`${home}/s.yaml`))).toMatchObject({ code: "format-version", at: "s.yaml:1:9" });
});
