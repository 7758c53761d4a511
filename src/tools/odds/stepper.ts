/** Makes every move that may be made from a state, with every run of draws. An automatic move is a step of its own. */

import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { Engine } from "../../engine/play/engine.js";
import { RuleError } from "../../engine/runtime/rule-error.js";
import type { Meter, Work } from "../common/work.js";
import { EveryDraw } from "../explore/every-draw.js";
import { Packer } from "../explore/packer.js";
import { States } from "../explore/state-set.js";
import { type Players, playersOf } from "./players.js";

/** What comes next in a state, if it is not the automatic action of that index. */
const DECISION = -1;
const OPENING = -2;
/** The bot had no move, so the game is left as it stands. */
const NOTHING = -3;

/** A move that may be made, and the chance that it is. The opening and automatic moves have no action. */
export interface Option {
  readonly action: number;
  readonly index: number;
  weight: number;
}

const BY_ITSELF: readonly Option[] = [{ action: -1, index: 0, weight: 1 }];

export class Stepper {
  readonly engine: Engine;
  readonly players: Players;
  readonly states = new States();
  readonly packer: Packer;
  readonly draws = new EveryDraw();
  /** The state that was loaded last. */
  state = 0;
  private due = OPENING;
  private readonly botDraws = new EveryDraw();

  constructor(
    game: CompiledGame,
    bots: readonly string[],
    private readonly meter: Meter,
  ) {
    this.engine = new Engine(game, "quiet");
    this.players = playersOf(this.engine, bots);
    this.engine.hooks.chance = this.draws;
    this.packer = new Packer(this.engine, false);
    this.keep(OPENING, 0);
  }

  /** The seat that must decide in the loaded state, or -1 if the game goes on by itself. */
  get seat(): number {
    return this.due === DECISION ? this.engine.turn : -1;
  }

  /** Whether a bot that might have moved did not. The step to such a state is no move. */
  get isAbandoned(): boolean {
    return this.due === NOTHING;
  }

  load(state: number): void {
    this.state = state;
    this.packer.unpack(this.states.bytes, this.states.starts[state]);
    this.due = Number(this.packer.read()) + NOTHING;
  }

  /** Tells whether it is time to yield, by the work that the rules have done. */
  isDue(): boolean {
    const steps = this.engine.effort + this.packer.length;
    this.engine.effort = 0;
    return this.meter.isDue(steps);
  }

  /** Of the loaded state. For `best` they are the moves worth trying, each with a weight of 1. */
  *options(): Work<readonly Option[]> {
    const { engine, botDraws, seat } = this;
    if (this.due === NOTHING) return [];
    if (seat < 0) return BY_ITSELF;
    const bot = this.players.bots[seat];
    if (!bot) return yield* this.worthTrying(this.legalMoves(false), seat);
    if (this.players.names[seat] === "random") return this.legalMoves(true);
    const options = new Map<number, Option>();
    botDraws.start();
    do {
      // A bot that has no move, perhaps only by chance, is kept as an option with no index.
      const [action, index] = bot.decide(botDraws) ? [engine.action, engine.index] : [0, -1];
      const key = index * (engine.actions.length + 1) + action;
      const option = options.get(key) ?? { action, index, weight: 0 };
      option.weight += botDraws.weight;
      options.set(key, option);
      if (this.isDue()) yield;
    } while (botDraws.next());
    const all = [...options.values()];
    return all.every(({ index }) => index < 0) ? [] : all;
  }

  /** Makes a move on the machine as it stands, and gives the state that comes of it. `way` is its number from here. */
  step(option: Option, way: number): number {
    return this.keep(option.index < 0 ? NOTHING : this.make(option), way);
  }

  /** Gives what is due next. */
  private make({ action, index }: Option): number {
    const { functions } = this.engine;
    this.engine.beginCommand();
    if (this.due === OPENING) this.engine.runOpening();
    else if (this.due === DECISION) functions.runListed(action, index);
    else functions.commands[this.due].run();
    return functions.settleUntilAuto();
  }

  /** Where a win is the whole score, nothing betters a move that is sure to win at once. The others may have no end. */
  private *worthTrying(options: Option[], seat: number): Work<Option[]> {
    const { engine, draws } = this;
    if (engine.game.model.score || options.length < 2) return options;
    const before = engine.save();
    for (const option of options) {
      draws.start();
      for (;;) {
        const wins = this.wins(option, seat);
        engine.restore(before);
        if (this.isDue()) yield;
        if (!wins) break;
        if (!draws.next()) return [option];
      }
    }
    return options;
  }

  private wins(option: Option, seat: number): boolean {
    try {
      this.make(option);
      return this.engine.state.winningSeats.includes(seat);
    } catch (error) {
      // It is met again, and reported, when the move is made as a step.
      if (error instanceof RuleError) return false;
      throw error;
    }
  }

  /** Asking `random` for each of its choices would list the moves once for each. */
  private legalMoves(isShared: boolean): Option[] {
    const { engine } = this;
    const count = engine.listMoves();
    const options: Option[] = [];
    for (let position = 0; position < count; position++) {
      engine.select(position);
      options.push({ action: engine.action, index: engine.index, weight: isShared ? 1 / count : 1 });
    }
    return options;
  }

  private keep(due: number, way: number): number {
    const { packer, engine } = this;
    const { turn } = engine.game.layout;
    // Until the game has settled, the turn is only that of an earlier state.
    if (due >= 0 && turn >= 0) engine.state.numbers[turn] = 0;
    packer.pack();
    packer.write(due - NOTHING);
    return this.states.add(packer.bytes, packer.length, this.state, way);
  }
}
