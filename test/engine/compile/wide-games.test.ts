/** Games that are within every limit, but whose code could pass JavaScript's own. */
import { expect, test, vi } from "vitest";
import { runScenario } from "../../../src/browser.js";
import { Engine } from "../../../src/engine/play/engine.js";
import { explainLast } from "../../../src/engine/play/explain/explain.js";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { plainState } from "../../../src/engine/play/plain-state.js";
import { labelledText } from "../../../src/engine/problems/source-text.js";
import { GameLoader, NO_MODS_OR_SETTINGS } from "../../../src/engine/scenario/game-loader.js";
import { memoryFiles } from "../../../src/tools/common/memory-files.js";
import { sized } from "../../size.js";

const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
const named = (prefix, n, make) => Object.fromEntries(times(n, (i) => [prefix + i, make(i)]));

function load(sections) {
  const text = JSON.stringify({ format: 1, title: "Wide", state: { x: 1 }, ...sections }, null, 1);
  const spec = { game: { name: labelledText("test", "./game"), from: "." }, mods: [], given: [] };
  return new GameLoader(memoryFiles({ "game/game.yaml": text }).reader).load(spec, NO_MODS_OR_SETTINGS).game;
}

/** What `x` is after the first legal move has been made twice. */
function played(game, mode) {
  const engine = new Engine(game, mode);
  engine.open();
  for (const _ of [1, 2]) {
    engine.legal.list();
    engine.legal.select(0);
    engine.playSelected();
  }
  return plainState(game, engine.machine).state.x;
}

test("an action may take 100 arguments", () => {
  const takes = named("p", 100, (i) => ({ type: "int", min: i, max: i === 7 ? 8 : i }));
  const game = load({ actions: { go: { takes, do: ["x += p7 + p99"] } } });
  expect([played(game, "play"), played(game, "quiet")]).toEqual([213, 213]);
  const match = new MatchRunner(game, { seed: "0" });
  match.send(match.legalMoves()[1]);
  expect(plainState(game, match.engine.machine).state.x).toBe(108);
});

const TOO_MANY = named("p", 101, () => "bool");

test.each([
  ["an action", { actions: { go: { takes: TOO_MANY } } }],
  ["a routine", { routines: { go: { takes: TOO_MANY } } }],
  ["a rule", { rules: { go: { takes: TOO_MANY, value: 1 } } }],
])("the 101st argument of %s is an error", (_, sections) => {
  expect(() => load(sections)).toThrow(/takes at most 100 arguments.*"p100"/s);
});

test("the 501st let name is an error", () => {
  expect(() => load({ actions: { go: { let: named("n", 501, (i) => i) } } })).toThrow(/500 'let' names.*"n500"/s);
});

test("a game in a save of format 1 is held to neither limit", () => {
  const takes = named("p", 1000, (i) => ({ type: "int", min: i, max: i }));
  const go = { takes, let: named("n", 600, (i) => i), do: ["x += p999 + n599"] };
  const snapshot = { format: 1, title: "Wide", state: { x: 1 }, actions: { go } };
  const steps = [`go ${times(1000, (i) => i).join(" ")}`];
  const files = { "old.yaml": JSON.stringify({ format: 1, game: "wide", seed: "0", steps, snapshot }) };
  return expect(runScenario("old.yaml", { files })).resolves.toMatchObject({ state: { x: 1599 } });
});

test("a long chain of routines may each have all the let names that are allowed", () => {
  const names = named("n", 500, () => "x");
  const sum = times(45, () => 0).reduce((inner) => `sum(${inner} for i in [1])`, Object.keys(names).join("+"));
  const routines = named("r", 30, (i) => ({ let: names, do: [i > 0 ? `r${i - 1}()` : `x = ${sum}`] }));
  expect(played(load({ routines, actions: { go: { do: ["r29()"] } } }), "quiet")).toBe(250_000);
});

test("a long chain of routines may each say thousands of values", () => {
  const length = sized(10, 90);
  const routines = named("r", length, (i) => ({ say: "{x}".repeat(1500), do: [i > 0 ? `r${i - 1}()` : "x += 1"] }));
  expect(played(load({ routines, actions: { go: { do: [`r${length - 1}()`] } } }), "quiet")).toBe(3);
});

test("rules and routines with 100 parameters get each in its place", () => {
  const takes = named("p", 100, () => "int");
  const args = times(100, (i) => `p${99 - i}`).join(", ");
  const game = load({
    rules: { r: { takes, value: `best([1, 2], it * (p0 - 50) + 0 * max(${args})) * p0 + p99` } },
    routines: { add: { takes, do: [`x += r(${args})`] } },
    actions: { go: { do: [`add(${times(100, (i) => i).join(", ")})`] } },
  });
  expect([played(game, "play"), played(game, "quiet")]).toEqual([397, 397]);
});

test("an explanation compiles each rule once, and not for each value that it shows", () => {
  const sizeOfCode = (length) => {
    const rules = named("r", length, (i) => (i > 0 ? `abs(r${i - 1})` : "x"));
    const match = new MatchRunner(load({ rules, actions: { go: { do: [`x = r${length - 1}`] } } }), { seed: "0" });
    match.send("go");
    const spy = vi.spyOn(globalThis, "Function");
    explainLast(match);
    const size = spy.mock.calls.flat().join("").length;
    spy.mockRestore();
    return size;
  };
  expect(sizeOfCode(80)).toBeLessThan(2.4 * sizeOfCode(40));
});
