/** Finds the cells of a game: the variables and fields to which the fuzzer may give another start value. */
import type { Setting } from "../../../engine/content/merge/settings.js";
import type { Stored } from "../../../engine/model/facts.js";
import type { KindModel } from "../../../engine/model/model.js";
import { type Bounds, isEntity, isNumeric, kindOf, type Type, type Value } from "../../../engine/model/types.js";
import { toPlain } from "../../../engine/model/values.js";
import { nodesReachedFrom } from "../../../engine/model/walk.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import { addTo } from "../../../engine/problems/groups.js";
import type { Cell, Start } from "./plan.js";

/** The constants of a larger table are left alone, because every game that is opened would have to copy them. */
const MOST_CONSTANT_ROWS = 100;

/**
 * Returns a test of whether any `sets` formula reads a field. Such a field is no cell, because a `given` would change
 * other fields with it, and a direct write to the state would not.
 */
function sourcesOfSets({ model }: CompiledGame): (field: Stored, kind: KindModel) => boolean {
  const readers = new Map<Stored, Array<KindModel | "any">>();
  for (const [kind, setters] of model.setters)
    for (const { self, value } of setters)
      for (const node of nodesReachedFrom([value]))
        if (node.is === "field")
          addTo(readers, node.field, node.of.is === "local" && node.of.local === self ? kind : "any");
  return (field, kind) => readers.get(field)?.some((reader) => reader === "any" || reader === kind) ?? false;
}

/** Compiles the game with its constants kept in the state, where they can be edited. A mutant gets the same layout. */
export function withConstantsInState(game: CompiledGame): CompiledGame {
  const { variables, tables } = game.model;
  const fields = tables.flatMap(({ table, fields }) =>
    table.keys.length > MOST_CONSTANT_ROWS ? [] : [...fields.values()].filter(({ key }) => key),
  );
  const isScalar = ({ type }: Stored): boolean => isNumeric(type) || type.is === "bool";
  const editable = [...variables.filter((one) => one.type.is !== "list"), ...fields.filter(isScalar)];
  return game.rewritten((part) => part, editable);
}

/** `editable` is what `withConstantsInState` returns for `game`. */
export function cellsOf(game: CompiledGame, editable: CompiledGame): Cell[] {
  const isSource = sourcesOfSets(game);
  // A row that is written in place has only a number, which shifts as the game grows, so no `given` should name it.
  const rows = game.model.rows.filter(({ key }) => !("isRowInPlace" in key));
  return [...editable.layout.addresses].flatMap(([stored, { store, base }]): Cell[] => {
    const shared = { stored, store, isConstant: !game.layout.addresses.has(stored) };
    if (!("table" in stored)) return [{ ...shared, path: stored.name, entity: 0, index: base }];
    const { table, name, owners } = stored;
    return rows
      .filter(({ kind }) => owners.has(kind.type) && !isSource(stored, kind))
      .map(({ entity }) => ({
        ...shared,
        path: `${table.name}.${table.keys[entity]}.${name}`,
        entity,
        index: base + entity,
      }));
  });
}

export function boundsOf({ stored, entity }: Cell): Bounds | undefined {
  if (!("table" in stored)) return stored.bounds;
  const kind = kindOf(stored.table, entity);
  return kind && stored.owners.get(kind);
}

/** A `given` cannot name a copy of a row, since no copies exist before the opening. */
export function holdsCopy(value: Value, type: Type): boolean {
  if (type.is === "list") return (value as Value[]).some((item) => holdsCopy(item, type.of));
  return isEntity(type) && Number(value) >= type.table.keys.length;
}

export function settingsOf(start: Start): Setting[] {
  return [...start]
    .sort(([a], [b]) => a.store.localeCompare(b.store, "en") || a.index - b.index)
    .map(([{ path, stored }, value]) => ({
      label: "given",
      name: path,
      value: stored.type.is === "bool" ? value === 1 : toPlain(value, stored.type),
    }));
}
