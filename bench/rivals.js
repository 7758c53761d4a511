// Sets `search` against the `search` of an earlier release, and against the bots that games declare.

import assert from "node:assert/strict";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { rounded, rulebook, scratch } from "./measure.js";
import { COMMIT, releaseFolder } from "./release.js";

/** The library's matches have no bots, so each side is bundled from its source, behind the same two functions. */
const OURS = `
  import { loadedOf } from "./src/api/game.ts";
  import { MatchRunner } from "./src/engine/play/match-runner.ts";
  import { spell } from "./src/engine/play/moves.ts";
  export const start = (game, seed) => new MatchRunner(loadedOf(game).game, { seed });
  export const ask = (match, bot) => spell(match.botMove(bot));`;
const RELEASED = `
  import { loadedOf } from "./src/library/game.ts";
  import { Match } from "./src/play/match.ts";
  export const start = (game, seed) => new Match(loadedOf(game).game, { seed });
  export const ask = (match, bot) => match.botCommand(bot);`;

function bundled(folder, code) {
  const outfile = join(scratch([]), "dist/side.cjs");
  return build({
    stdin: { contents: `export { loadGame } from "./src/index.ts";${code}`, resolveDir: resolve(folder) },
    bundle: true,
    platform: "node",
    define: { "import.meta.url": JSON.stringify(pathToFileURL(resolve(folder, "dist/index.js")).href) },
    outfile,
  }).then(() => import(pathToFileURL(outfile)));
}

/** Plays one game on both engines, with our bot in `seat`. It gives 1 for a win, a half for a draw and 0 for a loss. */
function playOne(sides, seed, seat) {
  const matches = sides.map(({ code, game }) => code.start(game, `${seed}`));
  while (matches[0].ending === null) {
    const mover = matches[0].turn === seat ? 0 : 1;
    const by = `search:${sides[mover].effort}`;
    const began = performance.now();
    const command = sides[mover].code.ask(matches[mover], by);
    sides[mover].time += performance.now() - began;
    for (const match of matches) assert.equal(match.send(command, { by }).refused, false);
  }
  return matches[0].winner === null ? 0.5 : Number(matches[0].engine.state.winningSeats.includes(seat));
}

/** The release keeps its `effort`. Ours is set anew after each game, so that both have thought for as long. */
async function duelAtEqualTime(codes, folder, effort, games) {
  const sides = [];
  for (const code of codes) sides.push({ code, game: await code.loadGame(resolve(folder)), effort, time: 0 });
  const [ours, theirs] = sides;
  playOne(sides, "warm-up", 0);
  ours.time = theirs.time = 0;
  let [points, efforts] = [0, 0];
  for (let seed = 0; seed < games; seed++) {
    efforts += ours.effort;
    points += playOne(sides, seed, seed % 2);
    ours.effort = Math.ceil((efforts / (seed + 1)) * (theirs.time / ours.time) ** 2);
  }
  return {
    game: basename(folder),
    bot: `search:${Math.round(efforts / games)}`,
    against: `${COMMIT} search:${effort}`,
    games,
    result: `${rounded((100 * points) / games)}% in ${rounded(ours.time / theirs.time)} of the time`,
  };
}

const bothSides = (release) => Promise.all([bundled(".", OURS), bundled(release, RELEASED)]);

function against(game, bots, games, flags = []) {
  const players = bots.flatMap((bot) => ["--bot", bot]);
  const args = ["simulate", game, ...flags, ...players, "--rotate", "--games", `${games}`, "--json"];
  const report = JSON.parse(rulebook(args).stdout);
  const [ours, theirs] = [report.bots[bots[0]], report.bots[bots[1]]];
  const result = `${ours.wins} wins, score ${rounded(ours.score.mean)} to ${rounded(theirs.score.mean)}`;
  return { game: basename(game), bot: bots[0], against: bots[1], games, result };
}

function againstItself(game, bot, games) {
  const { seats } = JSON.parse(rulebook(["simulate", game, "--bot", bot, "--games", `${games}`, "--json"]).stdout);
  const wins = Object.values(seats).map((seat) => seat.wins);
  return { game: basename(game), bot, against: "itself", games, result: `${wins.join(" wins to ")}` };
}

export async function rivals() {
  const release = releaseFolder();
  const codes = await bothSides(release);
  return [
    await duelAtEqualTime(codes, join(release, "content/connect-four"), 300, 300),
    await duelAtEqualTime(codes, "bench/games/hex", 100, 30),
    await duelAtEqualTime(codes, "bench/games/othello", 30, 30),
    against("deck-builder", ["search:100", "rowdy"], 60),
    against("bench/games/hearts", ["search:100", "duck", "duck", "duck"], 200, ["--set", "target=1"]),
    against("bench/games/leduc", ["search", "honest"], 2000),
    againstItself("bench/games/goofspiel", "search:100", 1000),
  ];
}
