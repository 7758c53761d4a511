import assert from "node:assert/strict";
import { join } from "node:path";
import { rounded, scratch, withMemory } from "./measure.js";

/** With it a turn's points are bounded, as in Neller and Presser's "Optimal Play of the Dice Game Pig". */
const MUST_HOLD = `
actions:
  roll:
    refuse:
      home: { if: player.score + points >= target, say: Hold. }
bots:
  twenty: [{ action: hold, if: enough }, { action: roll }]
`;

/** The bots of Red and Blue, the seat of `best`, and its known chance of winning. */
const MATCHES = [
  ["best", "best", "Red", 0.5305927],
  ["best", "twenty", "Red", 0.5873676],
  ["twenty", "best", "Blue", 0.522382],
];

export function odds() {
  const mod = join(scratch([["must-hold.yaml", MUST_HOLD]]), "must-hold.yaml");
  return MATCHES.map(([red, blue, seat, known]) => {
    const { stdout, seconds, megabytes } = withMemory([
      "odds",
      "pig",
      "--mod",
      mod,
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
