/** Holds `best` to a trial of all strategies, on small random games that are full of loops and ties. */
import { expect, test } from "vitest";
import { UsageError } from "../../../src/engine/problems/usage-error.js";
import { Random } from "../../../src/engine/runtime/random.js";
import { Meter } from "../../../src/tools/common/work.js";
import { playBest } from "../../../src/tools/exact/best.js";
import { Graph, MAXIMIZING, MINIMIZING, Policy, STOPPED } from "../../../src/tools/exact/graph.js";
import { Chain } from "../../../src/tools/exact/markov/chain.js";
import { fuzzRuns } from "../../size.js";

function run(work) {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

/** Each state has choices, and each choice its equally likely targets. The last three states are endings. */
function randomGame(seed) {
  const random = new Random().seed(seed);
  const some = (most, make) => Array.from({ length: 1 + random.below(most) }, make);
  const size = 5 + random.below(6);
  return Array.from({ length: size }, (_, i) =>
    i >= size - 3
      ? { kind: STOPPED, score: (size - 1 - i) / 2, choices: [] }
      : {
          kind: random.below(2) ? MAXIMIZING : MINIMIZING,
          score: 0.5,
          choices: some(3, () => some(2, () => random.below(size))),
        },
  );
}

function valuesOf(game, chosen) {
  const values = game.map(({ score }) => score);
  for (let change = 1; change > 1e-13; ) {
    change = 0;
    for (const [state, targets] of chosen) {
      const value = targets.reduce((sum, target) => sum + values[target], 0) / targets.length;
      change += Math.abs(value - values[state]);
      values[state] = value;
    }
  }
  return values;
}

/** Every way for one side to choose, as pairs of a state and its targets. */
function strategiesOf(game, side) {
  const extended = (ways, { kind, choices }, state) =>
    kind === side ? ways.flatMap((picks) => choices.map((targets) => [...picks, [state, targets]])) : ways;
  return game.reduce(extended, [[]]);
}

function valuesByTrial(game) {
  const each = (pick, lists) => game.map((_, state) => pick(...lists.map((values) => values[state])));
  const replies = strategiesOf(game, MINIMIZING);
  const secured = (picks) =>
    each(
      Math.min,
      replies.map((reply) => valuesOf(game, [...picks, ...reply])),
    );
  return each(Math.max, strategiesOf(game, MAXIMIZING).map(secured));
}

function chainOf(game) {
  const graph = new Graph();
  for (const { score } of game) graph.addState(score);
  for (const [state, { kind, choices }] of game.entries()) {
    for (const targets of choices) {
      for (const target of targets) graph.addEdge(target, 1 / targets.length);
      graph.closeChoice();
    }
    graph.closeState(state, kind);
  }
  return new Chain(graph, new Meter());
}

/** By state. A game that never ends is worth its average score. */
function worthOf(game, chain, policy) {
  const values = new Float64Array(game.length);
  const payoff = { values, perMove: 0, endless: (state) => game[state].score };
  run(chain.evaluate(policy, run(chain.finder.split(policy)), payoff));
  return [...values];
}

test("its choices are worth the game's value from every state", () => {
  for (let seed = 0; seed < fuzzRuns(150, 500); seed++) {
    const game = randomGame(String(seed));
    const chain = chainOf(game);
    const { policy } = run(playBest(chain, 2, false));
    expect(worthOf(game, chain, policy), `seed ${seed}`).toEqual(
      valuesByTrial(game).map((value) => expect.closeTo(value, 8)),
    );
  }
});

test("where scores vary along a loop, it either refuses or does as well as any strategy", () => {
  let refused = 0;
  for (let seed = 0; seed < 300; seed++) {
    const random = new Random().seed(`scores ${seed}`);
    const game = randomGame(String(seed)).map((state) =>
      state.kind === STOPPED ? state : { ...state, kind: MAXIMIZING, score: random.below(4) / 2 },
    );
    const chain = chainOf(game);
    const play = run(playBest(chain, 1, true));
    try {
      run(play.checkLoops());
    } catch (error) {
      expect(error).toBeInstanceOf(UsageError);
      refused++;
      continue;
    }
    const worths = strategiesOf(game, MAXIMIZING).map((picks) => {
      const policy = new Policy(chain.graph);
      for (const [state, targets] of picks)
        policy.choose(state, chain.graph.firstChoice[state] + game[state].choices.indexOf(targets));
      return worthOf(game, chain, policy)[0];
    });
    expect(worthOf(game, chain, play.policy)[0], `seed ${seed}`).toBeCloseTo(Math.max(...worths), 8);
  }
  expect([refused > 10, refused < 200]).toEqual([true, true]);
});
