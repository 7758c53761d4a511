/** Plays one game on one yardstick, and prints its time and totals: `node yardsticks.cjs direct duel 1000`. */
import tychei from "seedrandom/lib/tychei.js";
import {
  clash,
  type Duel,
  isDefeated,
  isKnockout,
  legalMoves,
  makeMove,
  newDuel,
  newRealm,
  type Realm,
} from "./rules.js";

/** Plays the game of one seed, and gives its number of moves and a score: Justin's win, or the treasury. */
type Play = (seed: string) => readonly [moves: number, score: number];

const MOST_MOVES = 200;

function direct(): Record<string, Play> {
  return {
    duel(seed) {
      const random = tychei(seed);
      const duel = newDuel();
      while (!isKnockout(duel)) clash(duel, random() < 0.5);
      return [duel.round, duel.justin > 0 ? 1 : 0];
    },
    champions(seed) {
      const random = tychei(`${seed}:bot`);
      const realm = newRealm();
      let moves = 0;
      for (; moves < MOST_MOVES && !isDefeated(realm); moves++) {
        const legal = legalMoves(realm);
        makeMove(realm, legal[Math.floor(random() * legal.length)]);
      }
      return [moves, realm.treasury];
    },
  };
}

/** The bare reducer: no client, server, undo or log. The draws come in as arguments, so the games are the same. */
function boardgame(): Record<string, Play> {
  const { CreateGameReducer, InitializeGame } = require("boardgame.io/internal");
  const engine = <State, Arg>(
    setup: () => State,
    move: (state: State, arg: Arg) => void,
    isOver: (state: State) => boolean,
  ) => {
    const game = {
      setup,
      disableUndo: true,
      moves: { move: ({ G }: { G: State }, arg: Arg): void => move(G, arg) },
      endIf: ({ G }: { G: State }): boolean => isOver(G),
    };
    const reducer = CreateGameReducer({ game });
    const initial = InitializeGame({ game, numPlayers: 1 });
    return (choose: (state: State) => Arg): [number, State] => {
      let [state, moves] = [initial, 0];
      for (; moves < MOST_MOVES && !state.ctx.gameover; moves++) {
        state = reducer(state, {
          type: "MAKE_MOVE",
          payload: { type: "move", args: [choose(state.G)], playerID: "0" },
        });
      }
      return [moves, state.G];
    };
  };
  const duel = engine<Duel, boolean>(newDuel, clash, isKnockout);
  const champions = engine<Realm, number>(newRealm, makeMove, isDefeated);
  return {
    duel(seed) {
      const random = tychei(seed);
      const [moves, { justin }] = duel(() => random() < 0.5);
      return [moves, justin > 0 ? 1 : 0];
    },
    champions(seed) {
      const random = tychei(`${seed}:bot`);
      const [moves, { treasury }] = champions((realm) => {
        const legal = legalMoves(realm);
        return legal[Math.floor(random() * legal.length)];
      });
      return [moves, treasury];
    },
  };
}

const [yardstick, name, count] = process.argv.slice(2);
const play = (yardstick === "direct" ? direct() : boardgame())[name];
const games = Number(count);
const began = performance.now();
let [moves, score] = [0, 0];
for (let i = 1; i <= games; i++) {
  const result = play(`0:${i}`);
  moves += result[0];
  score += result[1];
}
console.log(JSON.stringify({ seconds: (performance.now() - began) / 1000, moves, score }));
