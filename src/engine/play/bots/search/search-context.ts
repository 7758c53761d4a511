/**
 * A searching bot's own copy of the game, with its own generators, on which it plays futures: ways that the game might
 * go on.
 */
import { sameValue } from "../../../model/types.js";
import { SeededChance } from "../../../runtime/chance.js";
import { ITEMS_PER_TURN, type Snapshot } from "../../../runtime/machine.js";
import { Random } from "../../../runtime/random.js";
import { RuleError, unlessRuleFails } from "../../../runtime/rule-error.js";
import { Engine } from "../../engine.js";
import type { Move } from "../../moves.js";
import type { Bot } from "../bot.js";
import { Fingerprint } from "./fingerprint.js";
import type { BotMaker } from "./guide.js";

/** A search works in small steps, so that it can be stopped. */
export interface SearchAlgorithm {
  /** Begins a search from the context's present state, in which there are `count` legal moves. */
  start(count: number, movesLeft: number): void;
  /** Does a little of the search, and tells whether it is done. */
  step(): boolean;
  /** The position of the best move among the legal ones. */
  best(): number;
  /** Drops what the search remembers of earlier decisions. */
  forget?(): void;
}

/** The most moves in a playout, unless the bot's `moves` says otherwise. */
export const PLAYOUT_MOVES = 1000;

/** A playout that has cost this many loop turns stops where it is, so that no future takes long. */
const PLAYOUT_EFFORT = 2_000_000;

export class SearchContext {
  readonly engine: Engine;
  /** The generator for the search's own choices. */
  readonly random = new Random();
  readonly fingerprint: Fingerprint;
  /** An imagined game and its playout draw apart, so that two futures of one seed get the same luck whatever their moves. */
  private readonly gameRandom = new Random();
  private readonly playoutRandom = new Random();
  readonly chance = new SeededChance(this.playoutRandom);
  private readonly playout: Bot;

  constructor(
    private readonly real: Engine,
    readonly botOn: BotMaker,
    playout = "random",
  ) {
    this.engine = new Engine(real.game, "quiet");
    this.engine.hooks.chance = new SeededChance(this.gameRandom);
    this.fingerprint = new Fingerprint(this.engine);
    this.playout = botOn(this.engine, playout);
  }

  /** Seeds the guesses, draws and playouts of the futures to come. */
  seedFutures(seed: number): void {
    this.gameRandom.seed(seed | 0);
    this.playoutRandom.seed(~seed);
  }

  /** Copies the real game as it stands. The real generator is copied too, but nothing here draws from it. */
  copyReal(): void {
    this.returnTo(this.real.save());
    this.engine.legal.ban = this.real.legal.ban;
  }

  /** The copying counts as effort, or a search of a large state with cheap rules would be slow to pause. */
  returnTo(state: Snapshot): void {
    this.engine.restore(state);
    let items = state.numbers.length;
    for (const value of state.objects) items += typeof value === "object" ? value.length : 1;
    this.engine.effort += Math.floor(items / ITEMS_PER_TURN);
  }

  /** Selects a real move in a guessed state, if it is legal there. In a format-1 save, that may depend on a secret. */
  select({ command, args }: Move): boolean {
    const { engine } = this;
    const action = engine.legal.actions.indexOf(command);
    const listed = engine.functions.actions[action].args;
    for (let index = 0; index < engine.legal.counts[action]; index++) {
      if (!args.every((arg, i) => sameValue(arg, listed[index * args.length + i]))) continue;
      engine.legal.action = action;
      engine.legal.index = index;
      return true;
    }
    return false;
  }

  /** A seat's score in the present state. If `score` faults in the middle of a game, this gives 0. */
  scoreSoFar(seat: number): number {
    return unlessRuleFails(() => this.engine.score(seat)) ?? 0;
  }

  /** The only seat's score. If `score` faults in the middle of a game, this warns and gives nothing. */
  scoreIfKnown(): number | undefined {
    try {
      return this.engine.score(0);
    } catch (error) {
      if (!(error instanceof RuleError) || this.engine.hasEnded) throw error;
      this.warnOfFault(error, "The bot ranks such a state as the one before it. Give 'score' a value in every state.");
      return undefined;
    }
  }

  /** Lets the playout's bot make up to `most` moves. */
  playOut(most: number, playout: Bot = this.playout): void {
    const { engine, chance } = this;
    const limit = engine.effort + PLAYOUT_EFFORT;
    for (let left = most; left > 0 && engine.effort < limit && playout.decide(chance); left--) engine.playSelected();
  }

  /**
   * Handles an error in a future. A rule that fails there ends that future with a warning, and the real game goes on.
   */
  survive(error: unknown): void {
    // A secret that is read, or badly guessed, would spoil every future.
    if (!(error instanceof RuleError) || error.code === "secret" || error.code === "bad-guess") throw error;
    this.warnOfFault(
      error,
      "The bot shuns such futures. 'simulate --bot random' or 'solve' may show the moves that lead there.",
    );
  }

  private warnOfFault({ at, reason }: RuleError, hint: string): void {
    const message = `a searching bot met a fault while looking ahead: ${reason}`;
    this.real.warn({ code: "fault-ahead", warning: true, at, message, hint });
  }
}
