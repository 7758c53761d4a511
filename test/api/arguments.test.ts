import { expect, test } from "vitest";
import { check, loadGame, resume, runScenario, testScenarios, UsageError } from "../../src/index.js";

const game = await loadGame("pig");

test.each([
  [() => loadGame(), "loadGame: the game must be a name or a path, as a string, not undefined"],
  [() => loadGame("pig", { mods: [{ state: {} }] }), "mods[0] must be a name or a path, as a string, not an object"],
  [() => loadGame("pig", { mods: "one-turn" }), "mods must be an array, not the string 'one-turn'"],
  [() => loadGame("pig", ["one-turn"]), "the options must be an object, not an array"],
  [() => loadGame("pig", null), "the options must be an object, not null"],
  [() => loadGame("pig", { set: new Map() }), "set must be an object of variables and their values, not a Map"],
  [() => loadGame("pig", { set: { a: [new Map()] } }), "set.a[0] must be a string, a number"],
  [() => loadGame("pig", { set: { a: { wood: () => 1 } } }), "set.a.wood must be"],
  [() => loadGame("pig", { files: { a: Promise.resolve("") } }), "files['a'] must be a string or a Uint8Array"],
  [() => loadGame("pig", { files: ["a"] }), "files must be an object or a Map"],
  [() => runScenario(new URL("file:///a")), "runScenario: the path must be a string"],
  [() => runScenario("a", { seed: {} }), "runScenario: seed must be a string or a number"],
  [() => check(game), "check: the game must be"],
  [() => check("pig", { strict: "no" }), "strict must be true or false"],
  [() => testScenarios([1]), "paths[0] must be a string, not a number"],
  [() => testScenarios("nowhere"), "there is no file or folder nowhere"],
  [() => testScenarios([], { updat: true }), "there is no option 'updat'. Did you mean 'update'?"],
  [() => testScenarios([], { signal: new AbortController() }), "signal must be an AbortSignal"],
  [() => testScenarios([], { onProgress: 1 }), "onProgress must be a function"],
  [() => loadGame("pig", { mod: "one-turn" }), "loadGame: there is no option 'mod'. Did you mean 'mods'?"],
  [() => runScenario("a", { golden: "b" }), "runScenario: there is no option 'golden'"],
  [() => game.start({ sed: 1 }), "start: there is no option 'sed'"],
  [() => resume(game.start().save(), { seed: 1 }), "resume: there is no option 'seed'"],
  [() => resume(new Uint8Array()), "resume: the save's text must be a string"],
  [() => game.start("42"), "start: the options must be an object"],
  [() => game.start().send(["roll"]), "send: the command must be a string, not an array"],
  [() => game.start().evaluate(1), "evaluate: the formula must be a string"],
])("wrong argument %#", async (call, message) => {
  const error = await (async () => call())().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain(message);
});

test("calls that are loose but mean something still work", async () => {
  expect((await Promise.all(["pig"].map(loadGame)))[0].title).toBe(game.title);
  const set = { unknown: undefined };
  expect((await loadGame("pig", { mods: undefined, set })).start({ seed: 42n, set }).save()).toContain("seed: 42\n");
});
