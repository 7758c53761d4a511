/**
 * A match's bots, and the generator that they share. Asking a bot for a move changes nothing. The generator moves on
 * only when that move is sent.
 */
import { getOrAdd } from "../../problems/groups.js";
import { SeededChance } from "../../runtime/chance.js";
import { Random, type RandomState } from "../../runtime/random.js";
import type { Engine } from "../engine.js";
import type { Move } from "../moves.js";
import { type Bot, botSeed, type Decision } from "./bot.js";
import { botFor } from "./bot-names.js";

export class Opponents {
  /** The generator's state, as the commands that bots have sent so far left it. */
  state: RandomState;
  private readonly bots = new Map<string, Bot>();
  private readonly random = new Random();
  private readonly chance = new SeededChance(this.random);

  constructor(
    private readonly engine: Engine,
    seed: string,
  ) {
    this.state = this.random.seed(botSeed(seed)).state;
  }

  /** Supplies a bot that the engine cannot make by itself. */
  add(name: string, bot: Bot): void {
    this.bots.set(name, bot);
  }

  /** The move that a bot would make now, if it has any. */
  ask(name: string, movesLeft = Infinity): Move | undefined {
    while (!this.ponder(name, movesLeft));
    return this.botNamed(name).decide(this.chance) ? this.engine.legal.selected() : undefined;
  }

  /** Lets a bot think for a moment, and tells whether `ask` would now answer at once. */
  ponder(name: string, movesLeft: number): boolean {
    this.random.state = this.state;
    return this.botNamed(name).ponder?.(this.chance, movesLeft) ?? true;
  }

  /** Drops a decision that was begun and is no longer wanted. */
  interrupt(name: string): void {
    this.bots.get(name)?.forget?.();
  }

  /**
   * Gives what `state` must become if a bot's command is sent now, and with `isExplained`, why the bot chose it. A save
   * holds only the command, so a bot whose formulas draw must decide again to show how many draws that took.
   */
  retrace(name: string, isExplained: boolean): { state: RandomState; decision?: Decision } {
    const { hooks, game } = this.engine;
    const bot = game.model.bots.has(name) && !this.engine.program.unlistable ? this.botNamed(name) : undefined;
    if (!bot?.explain || !(bot.draws || isExplained)) {
      this.random.state = this.state;
      this.random.next();
      return { state: this.random.state };
    }
    const { probe } = hooks;
    hooks.probe = undefined;
    try {
      const decision = this.ask(name) ? bot.explain() : undefined;
      if (!decision) this.random.next();
      return { state: this.random.state, decision };
    } finally {
      hooks.probe = probe;
    }
  }

  private botNamed(name: string): Bot {
    return getOrAdd(this.bots, name, () => botFor(this.engine, name));
  }
}
