import assert from "node:assert/strict";
import { resolve } from "node:path";
import { medians, rounded, rulebook } from "./measure.js";

/** `games` are some seconds' worth, so that warming up weighs little. */
const GAMES = {
  "connect-four": { flags: ["--bot", "random"], games: 200_000 },
  "deck-builder": { flags: ["--bot", "by_plan"], games: 10_000 },
};

export function tabletop() {
  return Object.entries(GAMES).map(([name, { flags, games }]) => {
    const command = ["simulate", resolve("bench/games", name), ...flags, "--workers", "1", "--json"];
    const simulate = () => JSON.parse(rulebook([...command, "--games", `${games}`]).stdout);
    const report = simulate();
    assert.deepEqual([report.faults, report.endings.unfinished], [0, 0]);
    const [seconds] = medians(5, () => simulate().seconds / games);
    return { game: name, "moves a game": rounded(report.moves.mean), "µs a game": rounded(seconds * 1e6) };
  });
}
