/** Makes the steps out of a state. A step is one move, or one automatic move, with one outcome of its draws. */

import type { Expression } from "../../engine/model/expression.js";
import type { Value } from "../../engine/model/types.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { Engine } from "../../engine/play/engine.js";
import { Recall } from "../../engine/play/recall.js";
import { SEALED } from "../../engine/play/sealed-round.js";
import type { Snapshot } from "../../engine/runtime/machine.js";
import { unlessRuleFails } from "../../engine/runtime/rule-error.js";
import type { Meter, Work } from "../common/work.js";
import { EveryDraw, SAMPLE } from "../explore/every-draw.js";
import { Packer } from "../explore/packer.js";
import { StateSet } from "../explore/state-set.js";
import { Merger } from "./merge/merger.js";
import { needsRecall, type Players, playersOf } from "./players.js";

/** What comes next in a state is one of these, or else the index of an automatic action. */
const DECISION = -1;
const OPENING = -2;
/** The bot had no move, so the game is left as it stands. */
const NOTHING = -3;

/** A move that may be made, and the chance that it is. The opening and automatic moves have no action. */
interface MoveOption {
  readonly action: number;
  readonly index: number;
  weight: number;
}

/** A run that was broken off, to merge with others, is a step that leads to no state. */
export const NO_STATE = -1;

/**
 * How a move's draws are followed. `each` takes every outcome in turn, and `few` does so only if they are few. `merged`
 * merges outcomes as the move goes on. It suits larger moves, but its states hold only what the rules and metrics read.
 */
export type DrawMethod = "few" | "merged" | "each";

const AUTOMATIC: readonly MoveOption[] = [{ action: -1, index: 0, weight: 1 }];

export class Stepper {
  readonly engine: Engine;
  readonly players: Players;
  readonly states = new StateSet();
  readonly packer: Packer;
  readonly draws: EveryDraw | Merger;
  readonly merger: Merger | undefined;
  /** The state that was loaded last. */
  state = 0;
  /** If this is set before exploring, the game begins at this state, which must wait for a move. */
  from: Snapshot | undefined;
  private next = OPENING;
  /** Where `best` cannot see everything, a state also holds the key of what each seat has observed. */
  private readonly recall: Recall | undefined;
  private keys: readonly number[] = [];
  /** The piles that the loaded state's face-down cards come from. */
  private piles: Value = [];
  private readonly botDraws = new EveryDraw();

  constructor(
    game: CompiledGame,
    bots: readonly string[],
    private readonly meter: Meter,
    method: DrawMethod = "each",
    metrics: readonly Expression[] = [],
  ) {
    const recalls = needsRecall(game, bots);
    this.merger = method === "merged" ? new Merger(game, metrics, bots.includes("best")) : undefined;
    this.draws = this.merger ?? new EveryDraw(method === "few" ? SAMPLE : undefined);
    this.engine = this.merger?.engine ?? new Engine(game, recalls ? "play" : "quiet");
    this.players = playersOf(this.engine, bots);
    this.recall = recalls ? new Recall(this.engine, this.players.bestSeats) : undefined;
    this.engine.hooks.chance = this.draws;
    this.packer = new Packer(this.engine, false);
    this.addState(OPENING, 0);
  }

  /** The seat that must decide in the loaded state, or -1 if the game goes on by itself. */
  get seat(): number {
    return this.next === DECISION ? this.engine.turn : -1;
  }

  /** The key of the observation of the seat that must decide in the loaded state. */
  get key(): number {
    return this.keys[this.seat];
  }

  /** Whether a bot that might have moved did not. The step to such a state is no move. */
  get isAbandoned(): boolean {
    return this.next === NOTHING;
  }

  load(state: number): void {
    this.state = state;
    this.packer.unpack(this.states.bytes, this.states.starts[state]);
    this.next = Number(this.packer.read()) + NOTHING;
    if (this.merger) this.piles = this.packer.read();
    if (this.recall) this.keys = this.packer.read() as number[];
  }

  /** Tells whether it is time to yield, by the work that the rules have done. */
  isDue(): boolean {
    const steps = this.engine.effort + this.packer.length;
    this.engine.effort = 0;
    return this.meter.isDue(steps);
  }

  /** Lists the loaded state's possible moves. For `best` these are the moves worth trying, each with a weight of 1. */
  *options(): Work<readonly MoveOption[]> {
    const { engine, botDraws, seat } = this;
    if (this.next === NOTHING) return [];
    if (seat < 0) return AUTOMATIC;
    const bot = this.players.bots[seat];
    if (!bot) return yield* this.worthTrying(this.legalMoves(false), seat);
    if (this.players.names[seat] === "random") return this.legalMoves(true);
    const options = new Map<number, MoveOption>();
    botDraws.start();
    do {
      // A bot that has no move, perhaps only by chance, is kept as an option with no index.
      const [action, index] = bot.decide(botDraws) ? [engine.legal.action, engine.legal.index] : [0, -1];
      const key = index * (engine.legal.actions.length + 1) + action;
      const option = options.get(key) ?? { action, index, weight: 0 };
      option.weight += botDraws.weight;
      options.set(key, option);
      if (this.isDue()) yield;
    } while (botDraws.next());
    const all = [...options.values()];
    return all.every(({ index }) => index < 0) ? [] : all;
  }

  /** Makes a move from the engine's present state, and returns the number of the resulting state. */
  step(option: MoveOption, stepIndex: number): number {
    if (this.recall) return this.addState(this.makeObserved(option, this.recall), stepIndex);
    const next = this.merger ? this.merger.run(this.piles, () => this.make(option)) : this.make(option);
    return next === undefined ? NO_STATE : this.addState(next, stepIndex);
  }

  private makeObserved(option: MoveOption, recall: Recall): number {
    const { engine } = this;
    recall.keys = [...this.keys];
    if (option.action >= 0 && option.index >= 0) recall.noteMove(engine.legal.listed(option.action, option.index));
    const next = this.make(option);
    // Games that stop alike are one state, whatever was seen on the way.
    if (engine.hasEnded || next === NOTHING) recall.forget();
    else if (next === DECISION) recall.noteResult();
    else recall.noteLines();
    return next;
  }

  /** Returns what comes next. */
  private make({ action, index }: MoveOption): number {
    if (index < 0) return NOTHING;
    const { functions, round, legal } = this.engine;
    if (this.next === OPENING && this.from) {
      this.engine.restore(this.from);
      return DECISION;
    }
    this.engine.beginCommand();
    if (this.next === OPENING) this.engine.runOpening();
    else if (this.next !== DECISION) functions.commands[this.next].run();
    else if (!round?.isOpen) functions.runListed(action, index);
    else if (round.seal(legal.listed(action, index)) === SEALED) return DECISION;
    return functions.settleUntilAuto();
  }

  /** With no `score`, nothing beats a move that is sure to win at once, so the others need not be explored. */
  private *worthTrying(options: MoveOption[], seat: number): Work<MoveOption[]> {
    const { engine, draws } = this;
    if (engine.game.model.score || options.length < 2 || this.merger || this.recall) return options;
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

  private wins(option: MoveOption, seat: number): boolean {
    // A fault comes again, and is reported, when the move is made as a step.
    const isMade = unlessRuleFails(() => this.make(option)) !== undefined;
    return isMade && this.engine.state.winningSeats.includes(seat);
  }

  /** This is a shortcut for the bot `random`, which would list the moves again for each of its choices. */
  private legalMoves(isShared: boolean): MoveOption[] {
    const { engine } = this;
    const count = engine.legal.list();
    const options: MoveOption[] = [];
    for (let position = 0; position < count; position++) {
      engine.legal.select(position);
      options.push({ action: engine.legal.action, index: engine.legal.index, weight: isShared ? 1 / count : 1 });
    }
    return options;
  }

  private addState(next: number, stepIndex: number): number {
    const { packer, engine } = this;
    const { turn } = engine.game.layout;
    // Before an automatic move, the stored turn is stale, and must not tell two equal states apart.
    if (next >= 0 && turn >= 0) engine.state.numbers[turn] = 0;
    const piles = this.merger?.piles.store(engine.state.objects);
    packer.pack();
    packer.write(next - NOTHING);
    if (piles) packer.write(piles);
    if (this.recall) packer.write(this.recall.keys);
    return this.states.add(packer.bytes, packer.length, this.state, stepIndex);
  }
}
