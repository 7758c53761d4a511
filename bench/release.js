// Measures games that were written with no thought for speed, beside an earlier release.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { join, resolve } from "node:path";
import { medians, node, rounded, scratch } from "./measure.js";

export const COMMIT = "5c8d740";

/** `games` take the release about three seconds. */
const GAMES = {
  othello: { flags: [], games: 3000, target: 3 },
  hex: { flags: [], games: 16_000, target: 3 },
  hearts: { flags: ["--set", "target=1"], games: 8000, target: 5 },
};

/** Builds the release in a temporary folder. BENCH_RELEASE may name a built copy, to save that time. */
export function releaseFolder() {
  if (process.env.BENCH_RELEASE) return process.env.BENCH_RELEASE;
  const folder = scratch([]);
  const archive = join(folder, "release.tar");
  execFileSync("git", ["archive", "--output", archive, COMMIT]);
  execFileSync("tar", ["-xf", archive, "-C", folder]);
  execSync("npm ci --ignore-scripts && npm run build", { cwd: folder, stdio: ["ignore", "ignore", "inherit"] });
  return folder;
}

function totalsOf({ games, faults, moves, endings, winners, outcomes }) {
  return { games, faults, moves: Math.round(moves.mean * games), endings, winners, outcomes };
}

export function release() {
  const folders = [releaseFolder(), "."];
  return Object.entries(GAMES).map(([name, { flags, games, target }]) => {
    const args = [
      "simulate",
      resolve("bench/games", name),
      ...flags,
      "--games",
      `${games}`,
      "--workers",
      "1",
      "--json",
    ];
    const totals = [];
    const simulate = (folder) => {
      const report = JSON.parse(node([resolve(folder, "dist/rulebook.cjs"), ...args]).stdout);
      totals.push(totalsOf(report));
      return report.seconds;
    };
    const [before, ours] = medians(3, ...folders.map((folder) => () => simulate(folder)));
    for (const each of totals) assert.deepEqual(each, { ...totals[0], games, faults: 0 });
    return {
      game: name,
      "games a second": rounded(games / ours),
      [COMMIT]: rounded(games / before),
      "times as fast": rounded(before / ours),
      target,
    };
  });
}
