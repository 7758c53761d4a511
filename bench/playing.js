import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { buildSync } from "esbuild";
import { medians, node, rounded, rulebook, withMemory } from "./measure.js";

const GAMES = {
  duel: { game: "text-fighter", games: 1_000_000, score: (report) => report.winners.Justin },
  champions: {
    game: "champions",
    games: 500_000,
    score: (report) => Math.round(report.metrics.treasury.mean * report.games),
  },
};
const PEER_GAMES = 5000;
/** A run that compares workers takes one worker about this long. */
const WORKERS_SECONDS = 10;

const flags = (game, games, workers) => ["simulate", game, "--games", `${games}`, "--workers", `${workers}`, "--json"];
const simulate = (...args) => JSON.parse(rulebook(flags(...args)).stdout);
const yardstick = (which, name, games) =>
  JSON.parse(node(["bench/dist/yardsticks.cjs", which, name, `${games}`]).stdout);

function buildYardsticks() {
  if (!existsSync("bench/node_modules/boardgame.io")) execSync("npm ci", { cwd: "bench", stdio: "inherit" });
  buildSync({
    entryPoints: ["bench/yardsticks.ts"],
    outfile: "bench/dist/yardsticks.cjs",
    bundle: true,
    platform: "node",
    external: ["boardgame.io"],
  });
}

export function play() {
  buildYardsticks();
  return Object.entries(GAMES).map(([name, { game, games, score }]) => {
    const report = simulate(game, PEER_GAMES, 1);
    for (const which of ["direct", "boardgame"]) {
      const { seconds: _, ...totals } = yardstick(which, name, PEER_GAMES);
      assert.deepEqual(totals, { moves: Math.round(report.moves.mean * PEER_GAMES), score: score(report) });
    }
    const [ours, direct, peer] = medians(
      9,
      () => simulate(game, games, 1).seconds / games,
      () => yardstick("direct", name, games).seconds / games,
      () => yardstick("boardgame", name, PEER_GAMES).seconds / PEER_GAMES,
    );
    return {
      game: name,
      "µs a game": rounded(ours * 1e6),
      direct: rounded(direct * 1e6),
      "boardgame.io": rounded(peer * 1e6),
      "times direct": rounded(ours / direct),
      "times as fast as boardgame.io": rounded(peer / ours),
    };
  });
}

export function workers() {
  return Object.entries(GAMES).map(([name, { game, games: few }]) => {
    const games = Number(((few * WORKERS_SECONDS) / simulate(game, few, 1).seconds).toPrecision(2));
    const [one, two] = medians(3, ...[1, 2].map((count) => () => simulate(game, games, count).seconds));
    return {
      game: name,
      games,
      "1 worker, s": rounded(one),
      "2 workers, s": rounded(two),
      gain: rounded(one / two),
    };
  });
}

export function memory() {
  return [100_000, 10_000_000].map((duels) => ({
    duels,
    "MB, 2 workers": withMemory(flags("text-fighter", duels, 2)).megabytes,
  }));
}
