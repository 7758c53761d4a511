/**
 * Inference by reach probabilities: a guess is weighed by how likely the other seats were to play as they did, had they
 * held what it gives them. So a raise suggests a good card. The guide stands for how they play.
 *
 * A search is given a state and no history. So random practice games fill a table, once, with the likelihood of each
 * observation that a seat can have. That works only in a game so small that they recur, such as a poker of a few cards.
 */
import { getOrAdd } from "../../../problems/groups.js";
import type { CompiledGame } from "../../compiled-game.js";
import { SEALED } from "../../sealed-round.js";
import { Fingerprint } from "./fingerprint.js";
import { type BotMaker, Guide, Practice, type Work } from "./guide.js";
import type { SearchContext } from "./search-context.js";

/** The share of moves in which a seat is expected to differ from the guide, as by a bluff. */
const DOUBT = 0.1;
const MOST = { games: 4000, effort: 1_500_000, observations: 50_000 };
/** Once it has met this many observations, the table is given up if fewer than this share of them were repeats. */
const RECURRENCE = { after: 1000, share: 0.4 };

export class Inference {
  /** By observation: how often it was met, and the sum of its likelihood ratios, of the guide against random play. */
  private readonly observations = new Map<number, { met: number; likelihood: number }>();

  static *learnt(game: CompiledGame, botOn: BotMaker, name: string): Work<Inference | undefined> {
    const inference = new Inference();
    const { observations } = inference;
    const practice = new Practice(game);
    const { engine, chance } = practice;
    const guide = new Guide(engine, botOn(engine, name));
    const fingerprint = new Fingerprint(engine);
    let met = 0;
    for (
      let seed = 0;
      seed < MOST.games && engine.effort < MOST.effort && observations.size < MOST.observations;
      seed++
    ) {
      const reach: number[] = Array(game.seatCount).fill(1);
      yield* practice.play(seed, () => {
        const count = engine.legal.list();
        if (count === 0) return false;
        const position = chance.below(count);
        reach[engine.turn] *= DOUBT + (guide.position(chance) === position ? (1 - DOUBT) * count : 0);
        engine.legal.select(position);
        if (engine.playSelected() === SEALED || engine.hasEnded) return true;
        for (const [seat, likelihood] of reach.entries()) {
          const observation = getOrAdd(observations, fingerprint.take(seat, seat).key, () => ({
            met: 0,
            likelihood: 0,
          }));
          observation.met++;
          observation.likelihood += likelihood;
          met++;
        }
        return true;
      });
      if (met > RECURRENCE.after && met - observations.size < RECURRENCE.share * met) return undefined;
    }
    return inference;
  }

  /** The weight of the guess that the context holds. An observation that was never met counts as 1. */
  weight({ fingerprint, engine }: SearchContext, guesser: number): number {
    let weight = 1;
    for (let seat = 0; seat < engine.game.seatCount; seat++) {
      const observation = seat === guesser ? undefined : this.observations.get(fingerprint.take(seat, seat).key);
      if (observation) weight *= observation.likelihood / observation.met;
    }
    return weight;
  }
}
