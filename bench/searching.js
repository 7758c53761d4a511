import assert from "node:assert/strict";
import { rounded, withMemory } from "./measure.js";

const VICTORY = ["--goal", "victory", "--mod", "campaign"];

/** Each with the known length of its shortest way, where the search must prove it. */
const QUESTIONS = [
  ["four in the army", ["--goal", "len(army) == 4"], 5],
  ["a treasury of 2,000", ["--goal", "treasury >= 2000"], 10],
  ["victory, guided", [...VICTORY, "--toward", "treasury + 500 * len([c for c in challenges if c.met])"]],
  ["victory, proven shortest", [...VICTORY, "--states", "20000000"], 11],
];

export function search() {
  return QUESTIONS.map(([goal, flags, known]) => {
    const { stdout, seconds, megabytes } = withMemory(["solve", "champions", ...flags, "--json"]);
    const { commands, shortest, states } = JSON.parse(stdout);
    if (known) assert.deepEqual([commands.length, shortest], [known, true]);
    return { goal, moves: commands.length, states, seconds: rounded(seconds), MB: megabytes };
  });
}
