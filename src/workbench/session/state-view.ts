/** The values that a seat can see, as texts for the workbench's State panel and for the editor's hover cards. */

import type { Stored } from "../../engine/model/facts.js";
import { isList, type Type, type Value } from "../../engine/model/types.js";
import { describeValue, keyOf } from "../../engine/model/values.js";
import type { MatchRunner } from "../../engine/play/match-runner.js";
import type { Observation } from "../../engine/play/observation.js";
import type { ObservedState } from "../../engine/play/observed-state.js";
import { Fault } from "../../engine/problems/fault.js";
import { ContentError } from "../../engine/problems/problems.js";
import { labelledText } from "../../engine/problems/source-text.js";
import { counted, printable, shorten } from "../../engine/problems/words.js";
import type { Subject } from "../../language/terms.js";

export interface StateCell {
  readonly text: string;
  readonly isHidden?: boolean;
  /** The text that the cell had before the last move, if that changed it. */
  readonly was?: string;
}

export interface StateTable {
  readonly name: string;
  /** These are only the fields that play can change. */
  readonly fields: readonly string[];
  readonly rows: ReadonlyArray<{ readonly key: string; readonly cells: readonly StateCell[] }>;
  /** The number of rows that are left out. */
  readonly more: number;
}

export interface State {
  readonly variables: ReadonlyArray<{ readonly name: string; readonly cell: StateCell }>;
  readonly tables: readonly StateTable[];
}

const MOST_ROWS = 200;
const MOST_ITEMS = 60;
const MOST_HOVERED_ROWS = 12;

function show(value: Value, type: Type): string {
  if (!isList(type) || typeof value !== "object") return printable(describeValue(value, type));
  const items = value.slice(0, MOST_ITEMS).map((item) => describeValue(item, type.of));
  const more = value.length > MOST_ITEMS ? `, and ${value.length - MOST_ITEMS} more` : "";
  return printable(`[${shorten(items.join(", "), 1000)}${more}]`);
}

function cellOf(state: ObservedState, stored: Stored, entity = 0): StateCell {
  const observed = state.read(stored, entity);
  if (!observed) return { text: "" };
  if (!observed.isHidden) return { text: show(state.shown(observed.value, stored.type), stored.type) };
  const { length } = observed;
  return { text: length === undefined ? "hidden" : `${counted(length, "item")}, hidden`, isHidden: true };
}

function tablesOf(match: MatchRunner, state: ObservedState): StateTable[] {
  const { model, layout } = match.game;
  return model.tables.flatMap(({ table, fields }) => {
    const changing = [...fields.values()].filter((field) => layout.addresses.has(field));
    if (changing.length === 0) return [];
    const entities = state.entitiesOf(table);
    const rows = entities.slice(0, MOST_ROWS).map((entity) => ({
      key: keyOf(table, entity),
      cells: changing.map((field) => cellOf(state, field, entity)),
    }));
    return { name: table.name, fields: changing.map(({ name }) => name), rows, more: entities.length - rows.length };
  });
}

export function stateOf(match: MatchRunner, state: ObservedState): State {
  const variables = match.game.model.variables.map((one) => ({ name: one.name, cell: cellOf(state, one) }));
  return { variables, tables: tablesOf(match, state) };
}

/** Gives each value that has changed the text that it had before. */
export function withEarlierValues(now: State, before: State): State {
  const marked = (cell: StateCell, old: StateCell | undefined): StateCell =>
    old?.text === cell.text || (old?.isHidden && !cell.isHidden) ? cell : { ...cell, was: old?.text ?? "" };
  const tables = now.tables.map((table, t) => {
    const old = new Map(before.tables[t].rows.map(({ key, cells }) => [key, cells]));
    const rows = table.rows.map(({ key, cells }) => ({
      key,
      cells: cells.map((cell, i) => marked(cell, old.get(key)?.[i])),
    }));
    return { ...table, rows };
  });
  const variables = now.variables.map(({ name, cell }, i) => ({ name, cell: marked(cell, before.variables[i].cell) }));
  return { variables, tables };
}

function fieldValues(match: MatchRunner, state: ObservedState, tableName: string, name: string): string | undefined {
  const field = match.game.model.tables.find(({ table }) => table.name === tableName)?.fields.get(name);
  if (!field) return undefined;
  const owners = state.entitiesOf(field.table).filter((entity) => state.read(field, entity));
  const lines = owners
    .slice(0, MOST_HOVERED_ROWS)
    .map((entity) => `${keyOf(field.table, entity)} = ${shorten(cellOf(state, field, entity).text)}`);
  const more = owners.length - lines.length;
  return [...lines, ...(more > 0 ? [`and ${more} more`] : [])].join(", ") || undefined;
}

/** The value that a name has now, for the editor's hover card. This gives nothing if it cannot be worked out. */
export function presentValue(match: MatchRunner, { state }: Observation, subject: Subject): string | undefined {
  if ("table" in subject) return fieldValues(match, state, subject.table, subject.field);
  try {
    const formula = match.game.formula(labelledText("name", subject.formula));
    if (formula.is === "variable") return cellOf(state, formula.variable).text;
    if (!state.canSeeValueOf(formula)) return "hidden";
    return show(state.shown(match.evaluate(formula), formula.type), formula.type);
  } catch (error) {
    if (error instanceof ContentError || error instanceof Fault) return undefined;
    throw error;
  }
}
