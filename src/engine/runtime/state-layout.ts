/** Decides where each variable and field is kept. One that no effect changes is a constant, and is not in the state. */
import type { Field } from "../model/expression.js";
import { changingIn, copiedIn, type Stored } from "../model/facts.js";
import { isSimultaneous, type Model } from "../model/model.js";
import { rowOf, type Table, type Type, type Value } from "../model/types.js";

/**
 * The game's changing data, in two flat arrays, so that it is cheap to copy and to hash. `numbers` has the ints, bools,
 * enum words and entities, which JavaScript engines can then keep unboxed. `objects` has fractions, texts, dice and lists.
 *
 * A list that is directly in `objects` belongs to that one place, and is changed in place. Any other list, such as one
 * inside a list, never changes, so it may be shared.
 */
export interface Stores {
  readonly numbers: number[];
  readonly objects: Value[];
}

/** A place in the state. A variable is at `base`, and an entity's field is at `base + entity`. */
export interface Address {
  readonly store: keyof Stores;
  readonly base: number;
}

/** Each field's values at the start of a game, indexed by entity. */
export type Columns = ReadonlyMap<Field, ReadonlyArray<Value | undefined>>;

export function storeFor({ is }: Type): keyof Stores {
  if (is === "number" || is === "text" || is === "dice" || is === "list") return "objects";
  is satisfies "int" | "bool" | "enum" | "entity" | "none" | "nothing";
  return "numbers";
}

/** Lists a table's entities, without `none` and the copies. */
export function rowsOf({ keys }: Table): number[] {
  return [...keys.keys()].slice(1);
}

/**
 * Where a table's copies are kept. Each row's number of copies is at `counts + row` in `numbers`. If the table has
 * fields that change, each row also has a list at `lists + row` in `objects`, which holds those fields of its first
 * copy, then of its second, and so on.
 */
export interface CopyStore {
  readonly table: Table;
  readonly fields: readonly Field[];
  readonly counts: number;
  readonly lists: number;
}

export class StateLayout {
  readonly start: Stores = { numbers: [], objects: [] };
  /** The address of each variable and field that can change, in the order of the model. */
  readonly addresses = new Map<Stored, Address>();
  readonly copies = new Map<Table, CopyStore>();
  /** The indexes in `numbers` of the count of all copies, and of the seat to move. Each is -1 if the game has none. */
  readonly copyCount: number = -1;
  readonly turn: number = -1;
  /** The index in `objects` of the sealed commands, which play/sealed-round.ts describes, or -1. */
  readonly round: number = -1;

  /** `known` says what goes in the state, in place of what the model's effects change and copy. */
  constructor(
    readonly model: Model,
    readonly columns: Columns,
    known?: { readonly changing: ReadonlySet<Stored>; readonly copied: Iterable<Table> },
  ) {
    const changing = known?.changing ?? changingIn(model);
    for (const variable of model.variables) if (changing.has(variable)) this.place(variable, [variable.start], 0);
    for (const field of model.tables.flatMap(({ fields }) => [...fields.values()])) {
      if (changing.has(field)) this.place(field, this.column(field).slice(1), 1);
    }
    const { numbers, objects } = this.start;
    for (const table of known?.copied ?? copiedIn(model)) {
      const fields = [...this.addresses.keys()]
        .filter((stored) => "table" in stored)
        .filter((field) => field.table === table);
      this.copies.set(table, { table, fields, counts: numbers.length - 1, lists: objects.length - 1 });
      for (let row = 1; row < table.keys.length; row++) {
        numbers.push(0);
        if (fields.length > 0) objects.push([]);
      }
    }
    if (this.copies.size > 0) this.copyCount = numbers.push(0) - 1;
    if (model.seats) this.turn = numbers.push(0) - 1;
    if (isSimultaneous(model)) this.round = objects.push([]) - 1;
  }

  /** Whether a seat may have to move without seeing the whole state, as the game has secrets or sealed moves. */
  get hidesState(): boolean {
    return this.model.secrets.size > 0 || this.round >= 0;
  }

  column(field: Field): ReadonlyArray<Value | undefined> {
    return this.columns.get(field) ?? field.given;
  }

  /** Reads a variable, or an entity's field. It gives nothing if the entity does not have the field. */
  read(stores: Stores, stored: Stored, entity = 0): Value | undefined {
    const first = "start" in stored ? stored.start : this.column(stored)[rowOf(stored.table, entity)];
    if (!this.addresses.has(stored) || first === undefined) return first;
    const value = this.readCell(stores, stored, entity);
    return stored.type.is === "bool" ? value === 1 : value;
  }

  /** Reads a variable or a field that can change, in its stored form, where a bool is 0 or 1. */
  readCell(stores: Stores, stored: Stored, entity: number): Value {
    const copies = "table" in stored && entity >= stored.table.keys.length && this.copies.get(stored.table);
    const { store, base } = this.addresses.get(stored) as Address;
    if (!copies) return stores[store][base + entity];
    const { table, fields, lists } = copies;
    const cells = stores.objects[lists + rowOf(table, entity)] as Value[];
    return cells[(Math.floor(entity / table.keys.length) - 1) * fields.length + fields.indexOf(stored)];
  }

  /** Lists the copies that have been made of a table's rows. */
  copiesOf({ numbers }: Stores, table: Table): number[] {
    const counts = this.copies.get(table)?.counts;
    if (counts === undefined) return [];
    return rowsOf(table).flatMap((row) =>
      Array.from({ length: numbers[counts + row] }, (_, i) => row + (i + 1) * table.keys.length),
    );
  }

  private place(stored: Stored, values: ReadonlyArray<Value | undefined>, firstEntity: number): void {
    const { numbers, objects } = this.start;
    const store = storeFor(stored.type);
    this.addresses.set(stored, { store, base: this.start[store].length - firstEntity });
    for (const value of values) {
      if (store === "objects") objects.push(value ?? 0);
      else numbers.push(unboxed(Number(value ?? 0)));
    }
  }
}

/**
 * Gives the same number, as a small integer if it is one. A single boxed integer would make V8 store the whole array as
 * floating point.
 */
function unboxed(value: number): number {
  return (value | 0) === value ? value | 0 : value;
}
