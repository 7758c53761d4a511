/** The part of an observation that is the present state: which variables and fields a seat sees, and their values. */
import type { Expression } from "../model/expression.js";
import { readsOf, type Stored } from "../model/facts.js";
import { innermostType, isEntity, isList, type Table, type Type, type Value } from "../model/types.js";
import { keyOf } from "../model/values.js";
import { rowsOf } from "../runtime/state-layout.js";
import { renumbered } from "./copy-numbers.js";
import { Engine } from "./engine.js";

/** A variable or a field as a seat sees it. Every seat knows the length of a list, even of a hidden one. */
type Observed =
  { readonly isHidden: false; readonly value: Value } | { readonly isHidden: true; readonly length?: number };

/**
 * By table: every row, and each copy that can be reached from a variable or a row, through the values that `read` gives.
 * For example, a card in a hand is reached, and a card that was removed from the game is not.
 */
export function entitiesReached(
  { game: { model, layout } }: Engine,
  read: (stored: Stored, entity: number) => Value | undefined,
): Map<Table, Set<number>> {
  const reached = new Map<Table, Set<number>>();
  const holders = [...layout.addresses.keys()].filter(({ type }) => innermostType(type).is === "entity");
  // The first entry stands for the variables, which belong to no table.
  const waiting: Array<[Table | undefined, number]> = [[undefined, 0]];
  const reach = (value: Value | undefined, type: Type): void => {
    if (type.is === "list" && typeof value === "object") for (const item of value) reach(item, type.of);
    if (type.is === "list" || !isEntity(type) || !value || typeof value !== "number") return;
    const entities = reached.get(type.table) ?? new Set<number>();
    if (!entities.has(value)) waiting.push([type.table, value]);
    reached.set(type.table, entities.add(value));
  };
  for (const { kinds, table } of model.tables) for (const row of rowsOf(table)) reach(row, kinds[0].type);
  for (const [table, entity] of waiting) {
    for (const stored of holders) if (tableOf(stored) === table) reach(read(stored, entity), stored.type);
  }
  return reached;
}

function tableOf(stored: Stored): Table | undefined {
  return "table" in stored ? stored.table : undefined;
}

export class ObservedState {
  private readonly engine: Engine;

  /**
   * With no `seat`, everything is seen. On a quiet engine, such as a searching bot's, this follows the game as it goes
   * on. On any other, it holds until the next move.
   */
  constructor(
    engine: Engine,
    private readonly seat: number | undefined,
  ) {
    // Only a quiet engine can work out `seen_by` on request.
    const needsCopy = engine.mode !== "quiet" && seat !== undefined && engine.game.model.secrets.size > 0;
    this.engine = needsCopy ? new Engine(engine.game, "quiet") : engine;
    if (needsCopy) this.engine.restore(engine.save());
  }

  /** Whether the seat can see a variable, or an entity's field. Once the game has ended, all is public. */
  canSee(stored: Stored, entity = 0): boolean {
    const { engine, seat } = this;
    return seat === undefined || engine.hasEnded || engine.isSeenBy(seat, stored, entity);
  }

  /** Whether the seat may be shown a formula's value. It may not if the formula could read any secret. */
  canSeeValueOf(formula: Expression): boolean {
    if (formula.is === "variable") return this.canSee(formula.variable);
    const { secrets } = this.engine.game.model;
    return this.seesAll || ![...readsOf([formula])].some((stored) => secrets.has(stored));
  }

  /** This gives nothing if the entity lacks the field. */
  read(stored: Stored, entity = 0): Observed | undefined {
    const value = this.engine.read(stored, entity);
    if (value === undefined) return undefined;
    if (this.canSee(stored, entity)) return { isHidden: false, value };
    return { isHidden: true, length: isList(stored.type) ? (value as Value[]).length : undefined };
  }

  /** A value as the seat may be shown it. Where copies' numbers are hidden, each copy is given as its row. */
  shown(value: Value, type: Type): Value {
    return this.hidesCopyNumbers ? renumbered(this.engine.game, value, type) : value;
  }

  /**
   * A table's rows, and then the copies that the seat knows by number. That a copy was made can be a secret in itself.
   */
  entitiesOf(table: Table): number[] {
    const { engine } = this;
    const copies = this.hidesCopyNumbers ? [] : engine.game.layout.copiesOf(engine.state, table);
    if (this.seesAll || copies.length === 0) return [...rowsOf(table), ...copies];
    const reached = entitiesReached(engine, (stored, entity) =>
      this.canSee(stored, entity) ? engine.read(stored, entity) : undefined,
    );
    return [...rowsOf(table), ...copies.filter((copy) => reached.get(table)?.has(copy))];
  }

  /** Two states have the same key exactly when the seat sees the same in both. */
  get key(): string {
    const { game, state, turn } = this.engine;
    const cells = [...game.layout.addresses.keys()].map((stored) =>
      ("table" in stored ? this.entitiesOf(stored.table) : [0]).map((entity) => [
        entity,
        this.describe(stored, entity),
      ]),
    );
    return JSON.stringify([turn, state.ending, cells]);
  }

  /** What the seat sees of a variable or a field, for `key`. */
  private describe(stored: Stored, entity: number, met?: string[]): unknown {
    const observed = this.read(stored, entity);
    const isWhole = !observed || observed.isHidden || !this.hidesCopyNumbers;
    return isWhole ? observed : this.withoutNumbers(observed.value, stored.type, met);
  }

  /** Gives each copy as its row and its fields. Those may lead back to it, so `met` has the copies described so far. */
  private withoutNumbers(value: Value, type: Type, met?: string[]): unknown {
    const { game } = this.engine;
    if (type.is === "list") return (value as Value[]).map((item) => this.withoutNumbers(item, type.of, met));
    const row = renumbered(game, value, type);
    if (type.is !== "entity" || row === value) return row;
    const [name, copies] = [`${type.table.name} ${keyOf(type.table, Number(value))}`, met ?? []];
    if (copies.includes(name)) return { again: copies.indexOf(name) };
    copies.push(name);
    return [
      row,
      game.layout.copies.get(type.table)?.fields.map((field) => this.describe(field, Number(value), copies)),
    ];
  }

  private get hidesCopyNumbers(): boolean {
    return this.seat !== undefined && !this.engine.hasEnded && this.engine.game.hidesCopyNumbers;
  }

  private get seesAll(): boolean {
    return this.seat === undefined || this.engine.hasEnded || this.engine.game.model.secrets.size === 0;
  }
}
