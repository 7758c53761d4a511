import assert from "node:assert/strict";
import { resolve } from "node:path";
import { rounded, withMemory } from "./measure.js";

const MUST_HOLD = resolve("test/tools/odds/must-hold.yaml");

/** The bots of Red and Blue, the seat of `best`, and its known chance of winning. */
const MATCHES = [
  ["best", "best", "Red", 0.5305927],
  ["best", "twenty", "Red", 0.5873676],
  ["twenty", "best", "Blue", 0.522382],
];

/** Leduc hold'em, with `best` in both seats. Its published value to the first seat is -0.0856. */
export function equilibrium() {
  const { stdout, seconds, megabytes } = withMemory(["odds", resolve("bench/games/leduc"), "--bot", "best", "--json"]);
  const { score, exploitability, states } = JSON.parse(stdout);
  assert.ok(exploitability <= 0.001 && Math.abs(score + 0.0856) < 0.003, `the value is ${score} ± ${exploitability}`);
  const figures = { value: score.toFixed(4), exploitability: exploitability.toFixed(5) };
  return [{ game: "Leduc hold'em", ...figures, states, seconds: rounded(seconds), MB: megabytes }];
}

export function odds() {
  return MATCHES.map(([red, blue, seat, known]) => {
    const { stdout, seconds, megabytes } = withMemory([
      "odds",
      "pig",
      "--mod",
      MUST_HOLD,
      "--bot",
      red,
      "--bot",
      blue,
      "--json",
    ]);
    const { winners, states } = JSON.parse(stdout);
    assert.ok(Math.abs(winners[seat] - known) < 1e-6, `${seat} wins ${winners[seat]}, and not ${known}`);
    return {
      Red: red,
      Blue: blue,
      "best wins": winners[seat].toFixed(7),
      states,
      seconds: rounded(seconds),
      MB: megabytes,
    };
  });
}
