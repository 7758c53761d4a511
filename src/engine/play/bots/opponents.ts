/** A match's bots, and the generator that they share. Asking one changes nothing; sending its command does. */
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

  /** The move that a bot would make now, if it has any. */
  ask(name: string, movesLeft = Infinity): Move | undefined {
    while (!this.ponder(name, movesLeft));
    return this.botNamed(name).decide(this.chance) ? this.engine.selected() : undefined;
  }

  /** Lets a bot think for a moment, and tells whether `ask` would now answer at once. */
  ponder(name: string, movesLeft: number): boolean {
    this.random.state = this.state;
    return this.botNamed(name).ponder?.(this.chance, movesLeft) ?? true;
  }

  /** Drops the thoughts of a bot that will not be asked. */
  interrupt(name: string): void {
    this.bots.get(name)?.forget?.();
  }

  /**
   * What `state` must become once a bot's command is sent now, and if `isExplained`, why it chose that. A save has
   * only the command, so the bot decides again where that is the one way to know.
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
    const bot = this.bots.get(name) ?? botFor(this.engine, name);
    this.bots.set(name, bot);
    return bot;
  }
}
