/** Plays one game after another on one engine, with no text. This is the hot loop. */

import { hasChance } from "../../../engine/model/facts.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import { Engine } from "../../../engine/play/engine.js";
import { NOTHING_SEEN } from "../../../engine/play/observation-key.js";
import { Recall } from "../../../engine/play/recall.js";
import type { Problem } from "../../../engine/problems/problem.js";
import { NO_ENDING } from "../../../engine/runtime/machine.js";
import { STEPS_BETWEEN_YIELDS } from "../../common/work.js";
import { needsRecall } from "../../exact/players.js";
import { type Plan, seedOf } from "../plan.js";
import type { ChoiceCounter } from "./choices.js";
import { Lineup } from "./lineup.js";

/**
 * These are the engines that runners have finished with. V8 optimises a game's code for its machine only while
 * there is just one, so a second engine for the same game slows play by a tenth.
 */
const spareEngines = new WeakMap<CompiledGame, Engine>();

export class Runner {
  readonly engine: Engine;
  readonly lineup: Lineup;
  /** How many commands the game in play has had. It is -1 before the game has opened. */
  commands = -1;
  /** How many moves each bot has made. `GameCounter` reads this and resets it. */
  readonly moves: Float64Array;
  /** The bot that ended the game by having no move, or -1. */
  stalled = -1;
  /** Each of these is called when a bot has selected its move, before the move is made. */
  readonly beforeMove: Array<() => void> = [];
  /** Each of these is called after the opening, and after each move. */
  readonly afterMove: Array<() => void> = [];
  private readonly hasChance: boolean;
  /** In a game that hides something, `best` plays by all that its seat has seen and heard, so the engine is not quiet. */
  private readonly recall: Recall | undefined;

  constructor(
    game: CompiledGame,
    private readonly plan: Plan,
  ) {
    if (needsRecall(game, plan.bots)) {
      this.engine = new Engine(game, "play");
      this.recall = new Recall(this.engine, [...Array(game.seatCount).keys()]);
    } else {
      this.engine = spareEngines.get(game) ?? new Engine(game, "quiet");
      spareEngines.delete(game);
    }
    this.lineup = new Lineup(this.engine, plan, (seat) => this.recall?.keys[seat] ?? NOTHING_SEEN);
    this.moves = new Float64Array(this.lineup.bots.length);
    this.hasChance = hasChance(game.model);
  }

  /**
   * Plays for a moment, and returns true once the game is over. Call it again until then. Afterwards call `close`, even
   * if it threw a RuleError.
   */
  play(number: number, choices?: ChoiceCounter, banned?: number): boolean {
    if (this.engine.effort > STEPS_BETWEEN_YIELDS) {
      this.engine.effort = 0;
      return false;
    }
    if (this.commands < 0) this.open(number, banned);
    return this.playOn(choices);
  }

  close(): void {
    this.commands = -1;
  }

  /** Gives up the game in play, if there is one, and any decision that a bot has begun in it. */
  abandon(): void {
    if (this.commands >= 0) for (const bot of this.lineup.bots) bot.forget?.();
    this.close();
  }

  /** Leaves the engine to the game's next runner. This one must not be used again. */
  retire(): void {
    this.resetEffort();
    this.engine.clearWarnings();
    if (!this.recall) spareEngines.set(this.engine.game, this.engine);
  }

  /** Resets the count of effort, so that where a batch pauses does not depend on what this thread played before. */
  resetEffort(): void {
    this.engine.beginCommand();
    this.engine.effort = 0;
  }

  takeWarnings(): Problem[] {
    const taken = this.engine.warnings;
    this.engine.clearWarnings();
    return taken;
  }

  private open(number: number, banned: number | undefined): void {
    const { engine } = this;
    const { outcomes, random } = engine.state;
    this.commands = 0;
    this.stalled = -1;
    for (let i = 0; i < outcomes.length; i++) outcomes[i] = 0;
    if (this.hasChance) random.seed(seedOf(this.plan, number));
    engine.open();
    this.recall?.forget();
    this.recall?.noteResult();
    this.lineup.sit(number, banned);
    for (const watch of this.afterMove) watch();
  }

  private playOn(choices: ChoiceCounter | undefined): boolean {
    const { engine, lineup, moves, beforeMove, afterMove } = this;
    const { state } = engine;
    const { bots, chance } = lineup;
    const most = this.plan.moves;
    while (state.ending === NO_ENDING && this.commands < most) {
      if (engine.effort > STEPS_BETWEEN_YIELDS) return false;
      const { turn } = lineup;
      const bot = bots[turn];
      if (bot.ponder && !bot.ponder(chance, most - this.commands)) return false;
      if (!bot.decide(chance)) {
        this.stalled = turn;
        break;
      }
      moves[turn]++;
      for (let i = 0; i < beforeMove.length; i++) beforeMove[i]();
      const round = engine.round?.isOpen ? engine.round : undefined;
      const seat = engine.turn;
      this.recall?.noteMove(engine.legal.selected());
      const outcome = engine.playSelected();
      this.recall?.noteResult();
      if (round) for (const move of round.revealed) choices?.noteRevealed(move);
      else choices?.noteSelected(outcome, seat);
      this.commands++;
      for (let i = 0; i < afterMove.length; i++) afterMove[i]();
    }
    return true;
  }
}
