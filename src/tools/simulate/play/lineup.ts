/** Says which bot has which seat in a simulated game, and holds the generator that all the bots choose with. */

import { type Bot, botSeed } from "../../../engine/play/bots/bot.js";
import { botFor, isBest, searcherNamed } from "../../../engine/play/bots/bot-names.js";
import type { Engine } from "../../../engine/play/engine.js";
import { SeededChance } from "../../../engine/runtime/chance.js";
import { Random } from "../../../engine/runtime/random.js";
import { BestBot } from "../../exact/best-bot.js";
import { botsBySeat } from "../../explore/seats.js";
import { botNamesOf, type Plan, seedOf } from "../plan.js";
import { Forcing } from "./forcing.js";

export class Lineup {
  /** Each bot is named once, however many seats it has. */
  readonly names: readonly string[];
  readonly bots: readonly Bot[];
  /** Whether any of them looks ahead, which makes a game thousands of times slower. */
  readonly searches: boolean;
  /** For each seat, this holds the index of its bot in `bots`. */
  readonly seated: number[];
  /** The seat of the first `--bot`. */
  firstSeat = 0;
  readonly forcing: Forcing | undefined;
  private readonly random = new Random();
  readonly chance = new SeededChance(this.random);
  /** This is what `seated` holds before any rotation. */
  private readonly order: readonly number[];

  /** `observed` gives the key of a seat's observation, which `best` asks for in a game that hides something. */
  constructor(
    private readonly engine: Engine,
    private readonly plan: Plan,
    observed: (seat: number) => number,
  ) {
    this.names = botNamesOf(plan);
    const { model } = engine.game;
    this.forcing = plan.forces ? new Forcing(engine) : undefined;
    this.bots = this.names
      .map((name) => (isBest(model, name) ? new BestBot(engine, observed) : botFor(engine, name)))
      .map((bot) => this.forcing?.over(bot) ?? bot);
    this.searches = this.names.some((name) => searcherNamed(model, name));
    this.order = botsBySeat(engine.game, plan.bots).map((name) => this.names.indexOf(name));
    this.seated = [...this.order];
  }

  /** The index of the bot that must decide now. */
  get turn(): number {
    return this.bots.length === 1 ? 0 : this.seated[this.engine.turn];
  }

  /** Seats the bots for the game of this number, after its opening. The row `banned` is banned, or forced, for the first bot. */
  sit(number: number, banned?: number): void {
    const { engine, plan, order, seated } = this;
    if (plan.rotate) {
      this.firstSeat = (number - 1) % order.length;
      for (let i = 0; i < order.length; i++) seated[(this.firstSeat + i) % order.length] = order[i];
    }
    if (engine.hasEnded) return;
    const ban = banned !== undefined && plan.ban ? { ...plan.ban, row: banned, seats: [this.firstSeat] } : undefined;
    if (this.forcing) this.forcing.begin(ban);
    else if (ban) engine.legal.ban = ban;
    this.random.seed(botSeed(seedOf(plan, number)));
  }
}
