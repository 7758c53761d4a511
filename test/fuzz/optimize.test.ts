/** Each pass of the optimiser, alone and with the others, must give what the unoptimised game gives. */
import { expect, test } from "vitest";
import { compileGame } from "../../src/engine/compile/program.js";
import { optimize, PASSES } from "../../src/engine/optimize/optimize.js";
import { Engine } from "../../src/engine/play/engine.js";
import { generatePatterns } from "./generate/patterns.js";
import { attempt, stateOf } from "./record.js";
import { loadGenerated, SEEDS } from "./seeds.js";

/** Makes each move twice from the opening, as the second time shows whether the first left anything behind. */
function playEachMove(game, layout) {
  const engine = new Engine(game, "quiet", { program: compileGame(layout, "quiet") });
  if (attempt(() => engine.open()).fault) return [];
  const start = engine.save();
  return (attempt(() => engine.legal.all()).value ?? []).slice(0, 80).map((move) => {
    engine.restore(start);
    const play = () => engine.play(move);
    const { fault } = attempt(() => [play(), engine.hasEnded || engine.round || play()]);
    return {
      result: JSON.stringify([move.command.name, move.args, fault ?? stateOf(engine)]),
      left: engine.machine.work,
    };
  });
}

function expectAlike(game, passes, plain) {
  const optimized = playEachMove(game, optimize(game.layout, passes));
  expect(optimized.map(({ result }) => result)).toEqual(plain.map(({ result }) => result));
  expect(optimized.filter(({ left }, i) => left < plain[i].left)).toEqual([]);
}

test.each(SEEDS)("generated patterns %s play alike after each pass", (seed) => {
  const { game } = loadGenerated(seed, generatePatterns);
  const plain = playEachMove(game, game.layout);
  expect(plain).toHaveLength(80);
  for (const passes of [...PASSES.map((pass) => [pass]), PASSES]) expectAlike(game, passes, plain);
});

test("each pass finds something to rewrite in the generated patterns", () => {
  const layouts = ["0", "1", "2"].map((seed) => loadGenerated(seed, generatePatterns).game.layout);
  const idle = PASSES.filter((pass) => layouts.every((layout) => optimize(layout, [pass]) === layout));
  expect(idle.map(({ name }) => name)).toEqual([]);
});

test.each([
  ["len([1 for a in range(400 + n) for b in range(400)])", "this list would have 100,001 items"],
  ["int(len([1 for a in range(400 + n) for b in range(400)]) > 0)", "this list would have 100,001 items"],
  ["int(any([1 // (1 - a) > n for a in range(n + 2)]))", "division by zero"],
  ["len([[a, 1 // a] for a in range(n + 2)])", "division by zero"],
  ["sum([9007199254740991 // (1 - a // 2) for a in range(n + 3)])", "division by zero"],
  ["sum([9007199254740991 // (1 - a // 2) for a in range(n + 2)])", "past the limit of 2^53"],
  ["max([a for a in range(n)])", "max() has no items"],
  ["n + [1, 2][len([3, 4])]", "there is no index 2"],
])("%s still faults, though its list is not built", (formula, reason) => {
  const text = JSON.stringify({ format: 1, title: "T", state: { n: 0 }, actions: { go: { do: [`n = ${formula}`] } } });
  const { game } = loadGenerated("0", () => text);
  const plain = playEachMove(game, game.layout);
  expect(plain[0].result).toContain(reason);
  expectAlike(game, PASSES, plain);
});

test("the middle of a chain of comparisons is read anew in each turn of a loop", () => {
  const go = { do: ["row.append(1)", "n = sum(1 for k in range(9) if 0 <= k + 1 in range(sum(row) % 5 + 2))"] };
  const text = JSON.stringify({ format: 1, title: "T", state: { n: 0, row: [1, 2, 3] }, actions: { go } });
  const { game } = loadGenerated("0", () => text);
  expectAlike(game, PASSES, playEachMove(game, game.layout));
});

test("a table gives what its comprehension does, at its edges and past them", () => {
  const takes = { x: { type: "int", from: "[-1, 0, 19, 20, 127, 128]" }, y: { type: "int", from: "[-1, 0, 19, 20]" } };
  const effects = ["a = [x * k for k in range(3)]", "b = [x - y * k for k in range(3)]", "a.append(1)", "b[0] += 1"];
  const state = { a: { type: "list of int" }, b: { type: "list of int" } };
  const text = JSON.stringify({ format: 1, title: "T", state, actions: { go: { takes, do: effects } } });
  const { game } = loadGenerated("0", () => text);
  const plain = playEachMove(game, game.layout);
  expect(plain).toHaveLength(24);
  expectAlike(game, PASSES, plain);
});

test("a slice in a message counts towards the limit on what is said, though it is seldom made", () => {
  const faultAfter = (insert) => {
    const go = { do: ["row = [9007199254740991] * 1000", { for: "i in range(1200)", say: insert }] };
    const text = JSON.stringify({ format: 1, title: "T", state: { row: { type: "list of int" } }, actions: { go } });
    const { game } = loadGenerated("0", () => text);
    return playEachMove(game, game.layout)[0].result.includes("of text for one command");
  };
  expect(faultAfter("{reversed(row[1:])}")).toBe(true);
  expect(faultAfter("{reversed(row[-2:])}")).toBe(false);
});
