/** Edits start states. To keep them plausible, it learns which values each cell takes in play from the usual start. */
import { readsOf, type Stored } from "../../../engine/model/facts.js";
import { breach, entitiesOf, isMap, isNumeric, sameValue, type Value } from "../../../engine/model/types.js";
import { addTo } from "../../../engine/problems/groups.js";
import type { Stores } from "../../../engine/runtime/state-layout.js";
import { boundsOf, holdsCopy } from "./cells.js";
import type { Distance } from "./coverage-probe.js";
import type { Cell, Start } from "./plan.js";
import type { RandomSource } from "./random-source.js";

const OTHER_TEXT = "Another";

/** The cells of one variable or field. Their range is `first` at the start, and `low` to `high` in play. */
interface Column {
  readonly cells: readonly Cell[];
  readonly first: { readonly low: number; readonly high: number };
  low: number;
  high: number;
  /** The values that were seen, for an enum or an entity. */
  readonly words: Set<number>;
}

export class Starts {
  private readonly columns = new Map<Stored, Column>();
  private readonly changing: readonly Cell[];
  private readonly texts: readonly Cell[];
  /** The changing maps to whole numbers, such as a stock of resources. */
  private readonly maps: readonly Cell[];
  /** The cells of each changing bool, enum or entity field that has several rows, such as `hired`. */
  private readonly flags: ReadonlyArray<readonly Cell[]>;

  constructor(
    cells: readonly Cell[],
    private readonly usual: Stores,
    private readonly interestingNumbers: readonly number[],
  ) {
    this.changing = cells.filter(({ isConstant }) => !isConstant);
    this.texts = cells.filter(({ isConstant, stored }) => isConstant && stored.type.is === "text");
    this.maps = this.changing.filter(({ stored: { type } }) => isMap(type) && type.of.is === "int");
    const groups = new Map<Stored, Cell[]>();
    for (const cell of cells)
      if (!["list", "text", "dice"].includes(cell.stored.type.is)) addTo(groups, cell.stored, cell);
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

  /** Counts, for each of `flags`, the rows whose value is not that of the usual start. */
  changedRows(stores: Stores): number[] {
    const { numbers } = this.usual;
    return this.flags.map((cells) =>
      cells.reduce((count, { index }) => count + Number(stores.numbers[index] !== numbers[index]), 0),
    );
  }

  /** Returns the present state of a game that began at `start`, as a new start. */
  resumed(start: Start, stores: Stores): Start {
    const now = this.changing.map((cell) => [cell, stores[cell.store][cell.index]] as const);
    const kept = now.filter(([{ stored }, value]) => !holdsCopy(value, stored.type));
    return this.changed(start, kept);
  }

  /** Gives a new value to one cell, or to most cells of a field. It prefers the variables and fields in `reads`. */
  withRandomEdit(start: Start, random: RandomSource, withConstants: boolean, reads?: ReadonlySet<Stored>): Start {
    const columns = this.columnsFor(withConstants);
    const read = columns.filter(({ cells }) => reads?.has(cells[0].stored));
    if (withConstants && random.below(columns.length + this.texts.length) < this.texts.length)
      return this.changed(start, [[random.pick(this.texts), OTHER_TEXT]]);
    if (this.maps.length > 0 && random.below(columns.length + this.maps.length) < this.maps.length)
      return this.withOtherEntry(start, random.pick(this.maps), random);
    if (columns.length === 0) return start;
    const column = random.pick(read.length > 0 && random.hits(0.6) ? read : columns);
    const chosen = random.pick(column.cells);
    const value = this.valueFor(chosen, column, start, random);
    const cells = random.hits(0.3) ? column.cells.filter((cell) => cell !== chosen || random.hits(0.4)) : [chosen];
    return this.changed(
      start,
      cells.filter((cell) => this.allows(cell, column, value)).map((cell) => [cell, value]),
    );
  }

  /** Returns starts in which one number is moved by a boundary's distance, to land on the boundary or beside it. */
  nearBoundary(start: Start, { boundary, size }: Distance, random: RandomSource, withConstants: boolean): Start[] {
    const reads = readsOf([boundary.node]);
    const numeric = this.columnsFor(withConstants).filter(({ cells }) => isNumeric(cells[0].stored.type));
    const read = numeric.filter(({ cells }) => reads.has(cells[0].stored));
    if (numeric.length === 0) return [];
    const column = random.pick(read.length > 0 && random.hits(0.8) ? read : numeric);
    const cells = random.hits(0.3) ? column.cells : [random.pick(column.cells)];
    // The formula may multiply the number, and may have it on either side, so other sizes and both signs are tried.
    const whole = size * (random.hits(0.85) ? 1 : random.pick([0.1, 0.5, 2, 10]));
    const offsets = new Set([whole, -whole].flatMap((offset) => [offset, offset + 1, offset - 1]));
    return [...offsets]
      .filter((offset) => offset !== 0)
      .map((offset) =>
        cells
          .map((cell) => [cell, this.rounded(cell, this.numberIn(start, cell) + offset)] as const)
          .filter(([cell, value]) => this.allows(cell, column, value)),
      )
      .flatMap((changes) => (changes.length > 0 ? [this.changed(start, changes)] : []));
  }

  /** Moves one entry of a map a little, or to a number in the rules. An entry that is not negative stays so. */
  private withOtherEntry(start: Start, cell: Cell, random: RandomSource): Start {
    const map = (start.get(cell) ?? this.usual[cell.store][cell.index]) as number[];
    const word = random.below(map.length);
    const value = Math.round(random.pick([0, map[word] + random.between(-3, 3), random.pick(this.interestingNumbers)]));
    const bounds = boundsOf(cell);
    const isAllowed =
      Number.isSafeInteger(value) && value >= Math.min(0, map[word]) && !(bounds && breach(value, bounds));
    return isAllowed ? this.changed(start, [[cell, map.with(word, value + 0)]]) : start;
  }

  private columnsFor(withConstants: boolean): Column[] {
    return [...this.columns.values()].filter(({ cells }) => withConstants || !cells[0].isConstant);
  }

  private valueFor(cell: Cell, { low, high, words }: Column, start: Start, random: RandomSource): number {
    const { type } = cell.stored;
    const now = this.numberIn(start, cell);
    if (type.is === "bool") return 1 - now;
    if (type.is === "enum" && words.size === 1) return random.below(type.words.length);
    if (type.is === "entity" && cell.isConstant) return random.pick([now, ...entitiesOf(type)]);
    if (!isNumeric(type)) return random.pick([...words]);
    const near = [now + random.between(-3, 3), random.pick(this.interestingNumbers), low, high, high * 2 + 1];
    return this.rounded(cell, random.hits(0.3) ? low + random.next() * (high - low) : random.pick(near));
  }

  private rounded({ stored }: Cell, value: number): number {
    return (stored.type.is === "int" ? Math.round(value) : Number(value.toFixed(4))) + 0;
  }

  /** A number may go beyond the range that was seen, but only in a direction in which play moves it. */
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
