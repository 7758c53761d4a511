import { medians, rounded, rulebook, scratch, withMemory } from "./measure.js";

const flags = (words) => ["simulate", ...words.split(" "), "--json"];
const simulate = (words) => JSON.parse(rulebook(flags(words)).stdout);
const FUTURES = 400_000;

/** What a future costs from Connect Four's opening, where none is cut short by a proof. */
export function futures() {
  // With no move for the second seat, each game is one search, to which no horizon is near.
  const idle = `${scratch([["idle.yaml", "bots: { idle: [{ action: drop, if: false }] }"]])}/idle.yaml`;
  const seconds = (words) => rulebook(flags(`connect-four ${words} --workers 1`)).seconds;
  return [1000, 100_000, 2_000_000].map((effort) => {
    const games = Math.ceil(FUTURES / effort);
    const search = `--bot search:${effort} --bot idle --mod ${idle} --games ${games}`;
    const [future, game] = medians(
      3,
      () => seconds(search) / (games * effort),
      () => seconds(`--games ${FUTURES}`) / FUTURES,
    );
    return {
      effort,
      "µs a future": rounded(future * 1e6),
      "a random game": rounded(game * 1e6),
      ratio: rounded(future / game),
      MB: withMemory(flags(`connect-four ${search} --workers 1`)).megabytes,
    };
  });
}

export function strength() {
  const duel = (game, first, second, games) => {
    const { bots } = simulate(`${game} --bot ${first} --bot ${second} --rotate --games ${games}`);
    return { game, bot: first, against: second, result: `${bots[first].wins} wins of ${games}` };
  };
  const alone = (game, bot, games) => {
    const { score, moves } = simulate(`${game} --bot ${bot} --games ${games}`);
    return { game, bot, result: `score ${rounded(score.mean)} in ${rounded(moves.mean)} moves` };
  };
  const champions = ["--mod campaign", "--moves 20", "--mod random-challenges --moves 20"];
  return [
    duel("connect-four", "search", "random", 400),
    duel("connect-four", "search:3000", "search:100", 200),
    ...champions.flatMap((words) => ["search", "careful"].map((bot) => alone(`champions ${words}`, bot, 200))),
  ];
}
