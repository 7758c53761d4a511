/** Games that are within every limit, but whose code could pass JavaScript's own. */
import { expect, test, vi } from "vitest";
import { Engine } from "../../../src/engine/play/engine.js";
import { explainLast } from "../../../src/engine/play/explain/explain.js";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { plainState } from "../../../src/engine/play/plain-state.js";
import { labelledText } from "../../../src/engine/problems/source-text.js";
import { GameLoader, NO_MODS_OR_SETTINGS } from "../../../src/engine/scenario/game-loader.js";
import { memoryFiles } from "../../../src/tools/common/memory-files.js";

const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
const named = (prefix, n, make) => Object.fromEntries(times(n, (i) => [prefix + i, make(i)]));

function load(sections) {
  const text = JSON.stringify({ format: 1, title: "Wide", state: { x: 1 }, ...sections }, null, 1);
  const origin = { game: { name: labelledText("test", "./game"), from: "." }, mods: [], given: [] };
  return new GameLoader(memoryFiles({ "game/game.yaml": text }).reader).load(origin, NO_MODS_OR_SETTINGS).game;
}

/** What `x` is after the first legal move has been made twice. */
function played(game, mode) {
  const engine = new Engine(game, mode);
  engine.open();
  for (const _ of [1, 2]) {
    engine.listMoves();
    engine.select(0);
    engine.playSelected();
  }
  return plainState(game, engine.machine).state.x;
}

test("an action may take thousands of arguments", () => {
  const takes = named("p", 3000, (i) => ({ type: "int", min: i, max: i === 7 ? 8 : i }));
  const game = load({ actions: { go: { takes, do: ["x += p7 + p2999"] } } });
  expect([played(game, "play"), played(game, "quiet")]).toEqual([6013, 6013]);
  const match = new MatchRunner(game, { seed: "0" });
  match.send(match.legalCommands()[1]);
  expect(plainState(game, match.engine.machine).state.x).toBe(3008);
});

test("a long chain of routines may each say thousands of values", () => {
  const routines = named("r", 90, (i) => ({ say: "{x}".repeat(1500), do: [i > 0 ? `r${i - 1}()` : "x += 1"] }));
  expect(played(load({ routines, actions: { go: { do: ["r89()"] } } }), "quiet")).toBe(3);
});

test("rules and routines with hundreds of parameters get each in its place", () => {
  const takes = named("p", 200, () => "int");
  const args = times(200, (i) => `p${199 - i}`).join(", ");
  const game = load({
    rules: { r: { takes, value: `best([1, 2], it * (p0 - 100) + 0 * max(${args})) * p0 + p199` } },
    routines: { add: { takes, do: [`x += r(${args})`] } },
    actions: { go: { do: [`add(${times(200, (i) => i).join(", ")})`] } },
  });
  expect([played(game, "play"), played(game, "quiet")]).toEqual([797, 797]);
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
