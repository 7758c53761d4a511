/** A state, or what one seat knows of it, as a hash of 64 bits. */
import { readsOf, type Stored } from "../../../model/facts.js";
import { isNumeric, type Value } from "../../../model/types.js";
import { type Address, rowsOf } from "../../../runtime/state-layout.js";
import { renumbered } from "../../copy-numbers.js";
import type { Engine } from "../../engine.js";
import { ObservedState } from "../../observed-state.js";

/** One variable, or one row's field, that some seats cannot see. */
interface SecretCell extends Address {
  readonly entity: number;
  readonly stored: Stored;
}

const [HIGH, LOW] = [0x811c9dc5 | 0, 0x2545f491];

export class Fingerprint {
  high = 0;
  low = 0;
  /** The hash without the numeric variables that `score` reads, such as an amount of money. */
  shape = 0;
  /** How many values went into it. */
  size = 0;
  /** The indexes of the cells that are neither amounts nor secrets. */
  private readonly open: { readonly numbers: readonly number[]; readonly objects: readonly number[] };
  private readonly amounts: Address[] = [];
  private readonly secrets: SecretCell[] = [];
  /** By seat. */
  private readonly observed: readonly ObservedState[];
  private readonly float = new Float64Array(1);
  private readonly floatWords = new Int32Array(this.float.buffer);

  constructor(private readonly engine: Engine) {
    const { layout, model } = engine.game;
    this.observed = Array.from({ length: engine.game.seatCount }, (_, seat) => new ObservedState(engine, seat));
    const open = { numbers: new Set(layout.start.numbers.keys()), objects: new Set(layout.start.objects.keys()) };
    // Seats that decide at once each get one node, whatever the others have sealed.
    open.objects.delete(layout.round);
    for (const stored of model.secrets.keys()) {
      const { store, base } = layout.addresses.get(stored) as Address;
      const copies = "table" in stored ? layout.copies.get(stored.table) : undefined;
      for (const entity of "table" in stored ? rowsOf(stored.table) : [0]) {
        this.secrets.push({ store, base, stored, entity });
        open[store].delete(base + entity);
        // The fields of copies lie together, so one secret among them leaves them all out. That knows less, never more.
        if (copies) open.objects.delete(copies.lists + entity);
      }
    }
    for (const stored of readsOf(model.score ? [model.score.value] : [])) {
      const address = layout.addresses.get(stored);
      const isAmount = address && !("table" in stored) && isNumeric(stored.type);
      if (isAmount && open[address.store].delete(address.base)) this.amounts.push(address);
    }
    this.open = { numbers: [...open.numbers], objects: [...open.objects] };
  }

  /** The hash as one number, of 53 bits. */
  get key(): number {
    return this.high * 2 ** 21 + (this.low >>> 11);
  }

  /** Starts anew, with the state as a seat sees it. */
  take(salt: number, seat: number = this.engine.turn): this {
    const { engine, open } = this;
    const { state } = engine;
    const { numbers, objects } = state;
    this.high = HIGH;
    this.low = LOW;
    this.size = 0;
    this.addWord(salt);
    this.addWord(state.ending);
    if (engine.game.hidesCopyNumbers) {
      // The state's cells hold copies' numbers, and each row's count of them.
      this.add(this.observed[seat].key);
      return this;
    }
    for (let i = 0; i < open.numbers.length; i++) this.addNumber(numbers[open.numbers[i]]);
    for (let i = 0; i < open.objects.length; i++) this.add(objects[open.objects[i]]);
    this.shape = this.high;
    for (const { store, base } of this.amounts) this.add(state[store][base]);
    if (this.secrets.length === 0) return this;
    const observed = this.observed[seat];
    for (const { store, base, stored, entity } of this.secrets) {
      this.add(observed.canSee(stored, entity) ? state[store][base + entity] : -1.5);
    }
    return this;
  }

  /** Adds the moves that were listed last, and the ban, which may thin later moves though it spares these. */
  addMoves(): this {
    const { functions, legal, game } = this.engine;
    const { actions, counts, ban } = legal;
    if (ban) this.addWord(ban.row);
    for (let action = 0; action < counts.length; action++) {
      const { args } = functions.actions[action];
      this.addWord(counts[action]);
      const { takes } = actions[action];
      for (let i = counts[action] * takes.length - 1; i >= 0; i--)
        this.add(game.hidesCopyNumbers ? renumbered(game, args[i], takes[i % takes.length].type) : args[i]);
    }
    return this;
  }

  private add(value: Value): void {
    if (typeof value === "number") this.addNumber(value);
    else if (typeof value === "boolean") this.addWord(value ? 1 : 0);
    else {
      this.addWord(value.length);
      this.engine.effort += value.length >> 3;
      if (typeof value === "string") for (let i = 0; i < value.length; i++) this.addWord(value.charCodeAt(i));
      else if (typeof value[0] === "number") for (let i = 0; i < value.length; i++) this.addNumber(value[i] as number);
      else for (let i = 0; i < value.length; i++) this.addPart(value[i]);
    }
  }

  /** Hashes an inner list or a text by itself. Hashes break ties, so any other way would change the bot's moves. */
  private addPart(part: Value): void {
    const { high, low } = this;
    this.high = HIGH;
    this.low = LOW;
    this.add(part);
    const { high: first, low: second } = this;
    this.high = high;
    this.low = low;
    this.addWord(first);
    this.addWord(second);
  }

  private addNumber(value: number): void {
    if ((value | 0) === value) {
      this.addWord(value | 0);
      return;
    }
    this.float[0] = value;
    this.addWord(this.floatWords[0]);
    this.addWord(this.floatWords[1]);
  }

  private addWord(word: number): void {
    const high = Math.imul(this.high ^ word, 0x9e3779b1);
    const low = Math.imul(this.low + word, 0x85ebca6b);
    this.high = high ^ (high >>> 15);
    this.low = low ^ (low >>> 13);
    this.size++;
  }
}
