/** Makes starts that a game could have come to, from what its cells were seen to hold in play from the usual start. */
import { readsOf, type Stored } from "../../../engine/model/facts.js";
import { breach, entitiesOf, isNumeric, sameValue, type Value } from "../../../engine/model/types.js";
import { addTo } from "../../../engine/problems/groups.js";
import type { Stores } from "../../../engine/runtime/layout.js";
import { boundsOf, holdsCopy } from "./cells.js";
import type { Gap } from "./coverage-probe.js";
import type { Cell, Start } from "./plan.js";
import type { RandomSource } from "./random-source.js";

const OTHER_TEXT = "Another";

/** The cells of one variable or field, and the least and the most that they held: at the start, and ever. */
interface Column {
  readonly cells: readonly Cell[];
  readonly first: { readonly low: number; readonly high: number };
  low: number;
  high: number;
  /** Of an enum or an entity. */
  readonly words: Set<number>;
}

export class Starts {
  private readonly columns = new Map<Stored, Column>();
  private readonly changing: readonly Cell[];
  private readonly texts: readonly Cell[];
  private readonly flags: ReadonlyArray<readonly Cell[]>;
  private readonly reads = new Map<object, ReadonlySet<Stored>>();

  constructor(
    cells: readonly Cell[],
    private readonly usual: Stores,
    private readonly landmarks: readonly number[],
  ) {
    this.changing = cells.filter(({ isConstant }) => !isConstant);
    this.texts = cells.filter(({ isConstant, stored }) => isConstant && stored.type.is === "text");
    const groups = new Map<Stored, Cell[]>();
    for (const cell of cells) if (!["list", "text"].includes(cell.stored.type.is)) addTo(groups, cell.stored, cell);
    this.flags = [...groups.values()].filter(
      (own) => own.length > 2 && !own[0].isConstant && !isNumeric(own[0].stored.type),
    );
    for (const [stored, own] of groups) {
      const values = own.map(({ store, index }) => Number(usual[store][index])).sort((a, b) => a - b);
      const first = { low: values[0], high: values[values.length - 1] };
      this.columns.set(stored, { cells: own, first, ...first, words: new Set(values) });
    }
  }

  learn(stores: Stores): void {
    for (const [{ type }, column] of this.columns) {
      if (column.cells[0].isConstant) continue;
      for (const { store, index } of column.cells) {
        const value = Number(stores[store][index]);
        column.low = Math.min(column.low, value);
        column.high = Math.max(column.high, value);
        if (!isNumeric(type) && !holdsCopy(value, type)) column.words.add(value);
      }
    }
  }

  /** For each field that holds no number, how many rows have another value than at the usual start. */
  changedRows(stores: Stores): number[] {
    const { numbers } = this.usual;
    return this.flags.map((cells) =>
      cells.reduce((count, { index }) => count + Number(stores.numbers[index] !== numbers[index]), 0),
    );
  }

  /** A game that began at `start`, as it stands now. */
  resumed(start: Start, stores: Stores): Start {
    const now = this.changing.map((cell) => [cell, stores[cell.store][cell.index]] as const);
    const kept = now.filter(([{ stored }, value]) => !holdsCopy(value, stored.type));
    return this.changed(start, kept);
  }

  /** Another value for a cell, or for most of a field's cells. Mostly it is among `reads`. */
  nudged(start: Start, dice: RandomSource, withConstants: boolean, reads?: ReadonlySet<Stored>): Start {
    const columns = this.columnsFor(withConstants);
    const read = columns.filter(({ cells }) => reads?.has(cells[0].stored));
    if (withConstants && dice.below(columns.length + this.texts.length) < this.texts.length)
      return this.changed(start, [[dice.pick(this.texts), OTHER_TEXT]]);
    if (columns.length === 0) return start;
    const column = dice.pick(read.length > 0 && dice.hits(0.6) ? read : columns);
    const chosen = dice.pick(column.cells);
    const value = this.valueFor(chosen, column, start, dice);
    const cells = dice.hits(0.3) ? column.cells.filter((cell) => cell !== chosen || dice.hits(0.4)) : [chosen];
    return this.changed(
      start,
      cells.filter((cell) => this.allows(cell, column, value)).map((cell) => [cell, value]),
    );
  }

  /** Starts in which one number, mostly one that the boundary reads, is moved so as to land on it or beside it. */
  shifted(start: Start, { boundary, size }: Gap, dice: RandomSource, withConstants: boolean): Start[] {
    const reads = this.reads.get(boundary) ?? readsOf([boundary.node]);
    this.reads.set(boundary, reads);
    const numeric = this.columnsFor(withConstants).filter(({ cells }) => isNumeric(cells[0].stored.type));
    const read = numeric.filter(({ cells }) => reads.has(cells[0].stored));
    if (numeric.length === 0) return [];
    const column = dice.pick(read.length > 0 && dice.hits(0.8) ? read : numeric);
    const cells = dice.hits(0.3) ? column.cells : [dice.pick(column.cells)];
    // The number may count for more or less than once, and for either side.
    const whole = size * (dice.hits(0.85) ? 1 : dice.pick([0.1, 0.5, 2, 10]));
    const distances = new Set([whole, -whole].flatMap((distance) => [distance, distance + 1, distance - 1]));
    return [...distances]
      .filter((distance) => distance !== 0)
      .map((distance) =>
        cells
          .map((cell) => [cell, this.rounded(cell, this.numberIn(start, cell) + distance)] as const)
          .filter(([cell, value]) => this.allows(cell, column, value)),
      )
      .flatMap((changes) => (changes.length > 0 ? [this.changed(start, changes)] : []));
  }

  private columnsFor(withConstants: boolean): Column[] {
    return [...this.columns.values()].filter(({ cells }) => withConstants || !cells[0].isConstant);
  }

  private valueFor(cell: Cell, { low, high, words }: Column, start: Start, dice: RandomSource): number {
    const { type } = cell.stored;
    const now = this.numberIn(start, cell);
    if (type.is === "bool") return 1 - now;
    if (type.is === "enum" && words.size === 1) return dice.below(type.words.length);
    if (type.is === "entity" && cell.isConstant) return dice.pick([now, ...entitiesOf(type)]);
    if (!isNumeric(type)) return dice.pick([...words]);
    const near = [now + dice.between(-3, 3), dice.pick(this.landmarks), low, high, high * 2 + 1];
    return this.rounded(cell, dice.hits(0.3) ? low + dice.next() * (high - low) : dice.pick(near));
  }

  private rounded({ stored }: Cell, value: number): number {
    return (stored.type.is === "int" ? Math.round(value) : Number(value.toFixed(4))) + 0;
  }

  /** A number may go further than it was seen to, but only in a direction in which it moves. */
  private allows(cell: Cell, { first, low, high }: Column, value: number): boolean {
    if (!isNumeric(cell.stored.type)) return true;
    const bounds = boundsOf(cell);
    if (!(Math.abs(value) <= Number.MAX_SAFE_INTEGER) || (bounds && breach(value, bounds))) return false;
    const [falls, rises] = [low < first.low, high > first.high];
    if (value > high) return rises || !falls;
    return value >= low || low < 0 || (falls ? low > 0 && value >= 0 : !rises && value >= Math.min(low, 1));
  }

  private numberIn(start: Start, cell: Cell): number {
    return Number(start.get(cell) ?? this.usual[cell.store][cell.index]);
  }

  private changed(start: Start, changes: ReadonlyArray<readonly [Cell, Value]>): Start {
    const result = new Map(start);
    for (const [cell, value] of changes) {
      if (sameValue(value, this.usual[cell.store][cell.index])) result.delete(cell);
      else result.set(cell, typeof value === "object" ? value.slice() : value);
    }
    return result;
  }
}
