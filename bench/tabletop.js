import assert from "node:assert/strict";
import { resolve } from "node:path";
import { bothBuilds } from "./builds.js";
import { medians, rounded, rulebook } from "./measure.js";

/** `games` are for our build and the release: some seconds' worth for each, so that warming up weighs alike. */
const GAMES = {
  "connect-four": { flags: ["--bot", "random"], games: [200_000, 20_000] },
  "deck-builder": { flags: ["--bot", "by_plan", "--moves", "1000"], games: [10_000, 2000] },
};
const CHECKED_GAMES = 500;

/** Intervals are left out, as the release works them out another way. */
function totalsOf({ games, faults, endings, winners, outcomes, arguments: chosen, moves, metrics }) {
  const measures = Object.entries({ ...metrics, moves }).map(([name, { mean, min, max }]) => [name, mean, min, max]);
  return { games, faults, endings, winners, outcomes, chosen, measures };
}

export function tabletop() {
  const builds = bothBuilds();
  return Object.entries(GAMES).map(([name, { flags, games }]) => {
    const command = ["simulate", resolve("bench/games", name), ...flags, "--workers", "1", "--json"];
    const simulate = (build, count) => JSON.parse(rulebook([...command, "--games", `${count}`], build).stdout);
    const [report, expected] = builds.map((build) => simulate(build, CHECKED_GAMES));
    assert.deepEqual(totalsOf(report), totalsOf(expected));
    assert.equal(report.endings.unfinished, 0);
    const [ours, released] = medians(
      5,
      ...builds.map((build, i) => () => simulate(build, games[i]).seconds / games[i]),
    );
    return {
      game: name,
      "moves a game": rounded(report.moves.mean),
      "µs a game": rounded(ours * 1e6),
      released: rounded(released * 1e6),
      "times as fast": rounded(released / ours),
    };
  });
}
