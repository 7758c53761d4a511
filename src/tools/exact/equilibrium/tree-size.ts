/**
 * Refuses a game whose tree is far too large, without exploring it. This is Knuth's estimate of a tree's size, in the
 * form called stochastic enumeration: go down a level at a time, and follow only a sample of each level's states.
 */
import { UsageError } from "../../../engine/problems/usage-error.js";
import { SeededChance } from "../../../engine/runtime/chance.js";
import { Random } from "../../../engine/runtime/random.js";
import type { Work } from "../../common/work.js";
import { START } from "../graph.js";
import type { Stepper } from "../stepper.js";

/** A larger tree would take minutes to solve. */
export const MOST_STATES = 1_000_000;
/** The estimate is rough, so it may be this many times too high. */
const MARGIN = 2;
const SAMPLE = 100;
/** A game with more steps than this is taken to go on for ever. */
const MOST_LEVELS = 1000;

export function tooLarge(): UsageError {
  return new UsageError(
    "the bot best must follow every way that a game with secrets or sealed moves can go, and this one has too many, or can go on for ever. Use simulate or play with the bot search.",
  );
}

/** It leaves states in `stepper`, which is then of no use for exploring. */
export function* checkTreeSize(stepper: Stepper): Work {
  const { engine, draws } = stepper;
  const chance = new SeededChance(new Random().seed("tree size"));
  let sample = [START];
  /** Each state of the sample stands for this many. */
  let weight = 1;
  let size = 0;
  for (let level = 0; sample.length > 0; level++) {
    const found = new Set<number>();
    const going: number[] = [];
    for (const state of sample) {
      stepper.load(state);
      const options = yield* stepper.options();
      const before = engine.save();
      for (const option of options) {
        draws.start();
        do {
          engine.restore(before);
          const target = stepper.step(option, 0);
          if (!found.has(target) && !engine.hasEnded) going.push(target);
          found.add(target);
          if (size + weight * found.size > MARGIN * MOST_STATES || level === MOST_LEVELS) throw tooLarge();
          if (stepper.isDue()) yield;
        } while (draws.next());
      }
    }
    size += weight * found.size;
    sample = (chance.shuffled(going) as number[]).slice(0, SAMPLE);
    weight *= going.length / sample.length;
  }
}
