/** Where each part of a game's data is kept. What no effect changes is a constant, and no part of the state. */
import type { Field } from "../model/expression.js";
import type { Stored } from "../model/facts.js";
import type { Model } from "../model/model.js";
import type { Type, Value } from "../model/types.js";

/**
 * The changing data, in two flat arrays, so that it is cheap to copy and to hash. `numbers` has the ints, bools, enum
 * words and entities, which JavaScript engines then keep unboxed. `objects` has fractions, texts and lists.
 *
 * A list in `objects` belongs to that one place, and is changed where it stands. Any other list, such as one inside a
 * list, never changes, so it may be shared.
 */
export interface Stores {
  readonly numbers: number[];
  readonly objects: Value[];
}

/** A variable is at `base`. An entity's field is at `base + entity`. */
export interface Address {
  readonly store: keyof Stores;
  readonly base: number;
}

/** Each field's values as a game starts, by entity. */
export type Columns = ReadonlyMap<Field, ReadonlyArray<Value | undefined>>;

export function storeFor({ is }: Type): keyof Stores {
  return is === "number" || is === "text" || is === "list" ? "objects" : "numbers";
}

export class Layout {
  readonly start: Stores = { numbers: [], objects: [] };
  /** Of what changes, in the order of the model. */
  readonly addresses = new Map<Stored, Address>();

  constructor(
    model: Model,
    private readonly columns: Columns,
    changing: ReadonlySet<Stored>,
  ) {
    for (const variable of model.variables) if (changing.has(variable)) this.place(variable, [variable.start], 0);
    for (const field of model.tables.flatMap(({ fields }) => [...fields.values()])) {
      if (changing.has(field)) this.place(field, this.column(field).slice(1), 1);
    }
  }

  column(field: Field): ReadonlyArray<Value | undefined> {
    return this.columns.get(field) ?? field.given;
  }

  /** A variable's value, or an entity's field. There is none if the entity lacks the field. */
  read(stores: Stores, stored: Stored, entity = 0): Value | undefined {
    const first = "start" in stored ? stored.start : this.column(stored)[entity];
    const address = this.addresses.get(stored);
    if (!address || first === undefined) return first;
    const value = stores[address.store][address.base + entity];
    return stored.type.is === "bool" ? value === 1 : value;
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

/** The same number. One boxed integer would make the engine keep the whole array as fractions. */
export function unboxed(value: number): number {
  return (value | 0) === value ? value | 0 : value;
}
