/** Works out the rows' `sets` and `overrides`, which gives the data that every game starts with. */

import { checkBounds } from "../check/data/types.js";
import { reportCycle } from "../check/formulas/call-graph.js";
import { compileSetters } from "../compile/program.js";
import type { Field } from "../model/expression.js";
import { type Model, type Override, type Row, rowName, type Setter } from "../model/model.js";
import { sameValue, type Value } from "../model/types.js";
import { describeValue } from "../model/values.js";
import { addTo } from "../problems/groups.js";
import { LIMITS } from "../problems/limits.js";
import { CheckError, type Note, type Problems } from "../problems/problems.js";
import { NotYetSet } from "../runtime/entities.js";
import { Machine } from "../runtime/machine.js";
import { RuleError } from "../runtime/rule-error.js";
import { SizeCounter, TOO_MANY_ITEMS } from "../runtime/size.js";
import { type Columns, StateLayout } from "../runtime/state-layout.js";

/** A task works out one field of one row. */
interface Task {
  readonly row: Row;
  readonly setter: Setter;
  /** Whether the game's overrides are in place. If they are, a row's own value may differ from what its kind sets. */
  readonly isOverridden: boolean;
}

function cellKey({ table, name }: Field, entity: number): string {
  return `${table.name}.${name}.${entity}`;
}

/** Where to report a problem with a row: at the value that a mod changed last, or else at the row's name. */
function latestPartOf(problems: Problems, row: Row): Note {
  let at: Note["at"] = row.key;
  for (const { value } of row.values.values()) if (problems.layerOf(value) > problems.layerOf(at)) at = value;
  return { at, message: `${rowName(row)} is written here` };
}

/** Throws a CheckError if the row gives another value, or the value is out of bounds. */
function checkResult(problems: Problems, { row, setter, isOverridden }: Task, value: Value): void {
  const { field, bounds } = setter.own;
  const given = isOverridden ? undefined : field.given[row.entity];
  if (given === undefined && !bounds) return;
  const what = `the ${field.name} of ${rowName(row)}`;
  const setHere: Note = { at: setter.value.at.written, message: `${row.kind.type.name} sets it here` };
  if (given !== undefined && !sameValue(given, value)) {
    const [own, set] = [given, value].map((one) => describeValue(one, field.type));
    const message = `${what} is set to ${set} by its kind, so it cannot be ${own}`;
    const hint = "Leave it out of the row, or change the kind's 'sets'.";
    const written = { at: row.values.get(field.name)?.value ?? row.key, message: "the row gives it here" };
    problems.addUnlessModded({ code: "contradicts-sets", message, hint }, [written, setHere]);
    throw new CheckError();
  }
  checkBounds(problems, what, value, field.type, bounds, latestPartOf(problems, row), setHere);
}

function reportFailure(problems: Problems, { row }: Task, { code, at, reason }: RuleError): void {
  const notes = [latestPartOf(problems, row), { at, message: "the formula fails here" }];
  const message = `the 'sets' of ${rowName(row)} fail: ${reason}`;
  problems.addUnlessModded({ code: code === "limit" ? "limit" : "bad-value", message }, notes);
}

/**
 * Reports `sets` that need each other in a circle. Any other task that still waits needs one that failed, which is
 * reported.
 */
function reportCircle(problems: Problems, waiting: ReadonlyMap<string, readonly Task[]>): void {
  const needs = new Map<string, { task: Task; needed: string }>();
  for (const [needed, tasks] of waiting) {
    for (const task of tasks) needs.set(cellKey(task.setter.own.field, task.row.entity), { task, needed });
  }
  const path = new Set<Task>();
  let link = needs.values().next().value;
  for (; link && !path.has(link.task); link = needs.get(link.needed)) path.add(link.task);
  if (!link) return;
  const tasks = [...path];
  const circle = tasks.slice(tasks.indexOf(link.task)).map(({ row, setter }) => ({
    name: `${row.key.text}.${setter.own.field.name}`,
    at: setter.value.at.written,
  }));
  reportCycle(problems, circle);
}

function tasksOf({ rows, setters }: Model, overrides: readonly Override[]): Task[] {
  const byRow = new Map<Row, Override[]>();
  for (const override of overrides) addTo(byRow, override.row, override);
  return rows.flatMap((written) => {
    const own = byRow.get(written) ?? [];
    // A problem with an overridden field is reported at the override.
    const places = own.map(({ field, at }) => [field.name, { value: at }] as const);
    const row = own.length > 0 ? { ...written, values: new Map([...written.values, ...places]) } : written;
    return (setters.get(row.kind) ?? [])
      .filter((setter) => own.every(({ field }) => field !== setter.own.field))
      .map((setter) => ({ row, setter, isOverridden: overrides.length > 0 }));
  });
}

/** A formula that needs what is not set yet waits for it, so `sets` may need each other in any order. */
function workOut(model: Model, overrides: readonly Override[], problems: Problems): Columns {
  const setters = [...model.setters].flatMap(([kind, own]) => (kind.abstract ? [] : own));
  const columns = new Map<Field, Array<Value | undefined>>();
  const fields = [...setters.map(({ own }) => own), ...overrides].map(({ field }) => field);
  for (const field of new Set(fields)) columns.set(field, field.given.slice());
  const store = (field: Field, { entity }: Row, value: Value | undefined): void => {
    (columns.get(field) as Array<Value | undefined>)[entity] = value;
  };
  const tasks = tasksOf(model, overrides);
  if (overrides.length > 0) {
    for (const { row, setter } of tasks) store(setter.own.field, row, undefined);
    for (const { row, field, value } of overrides) store(field, row, value);
  }
  if (tasks.length === 0) return columns;
  const layout = new StateLayout(model, columns, { changing: new Set(), copied: [] });
  const machine = new Machine(layout.start, model);
  const compiled = new Map(compileSetters(setters, layout)(machine).map((run, i) => [setters[i], run]));
  const waiting = new Map<string, Task[]>();
  const failures: Array<[Task, RuleError]> = [];
  const failedRows = new Set<Row>();
  for (const task of tasks) {
    const { row, setter } = task;
    const { field } = setter.own;
    if (failedRows.has(row) || machine.work < 0) continue;
    try {
      const value = compiled.get(setter)?.(row.entity) as Value;
      checkResult(problems, task, value);
      store(field, row, value);
      if (waiting.size === 0) continue;
      for (const next of waiting.get(cellKey(field, row.entity)) ?? []) tasks.push(next);
      waiting.delete(cellKey(field, row.entity));
    } catch (error) {
      if (error instanceof NotYetSet) addTo(waiting, cellKey(error.field, error.entity), task);
      else if (error instanceof RuleError || error instanceof CheckError) failedRows.add(row);
      else throw error;
      if (error instanceof RuleError) failures.push([task, error]);
    }
  }
  const wasSound = !problems.failed;
  // An earlier error may have left a field out, and that is not reported again.
  for (const [task, error] of failures) if (wasSound || error.code !== "no-field") reportFailure(problems, task, error);
  if (!problems.failed) reportCircle(problems, waiting);
  return columns;
}

/** Rows share the list that is their field's default, so a small file can stand for data of any size. */
function checkSize({ tables }: Model, columns: Columns, problems: Problems): void {
  const size = new SizeCounter();
  const largest = tables
    .flatMap(({ fields }) => [...fields.values()])
    .find((field) => {
      for (const value of field.key ? (columns.get(field) ?? field.given) : []) size.add(value);
      return size.items > LIMITS.stateItems;
    });
  if (largest?.key) problems.error("limit", largest.key, `with ${largest.name}, ${TOO_MANY_ITEMS}`);
}

/** The `sets` are first worked out without the overrides, so that an override cannot hide a mistake. */
export function applySets(model: Model, problems: Problems): Columns {
  const columns = workOut(model, [], problems);
  const final = model.overrides.length === 0 || problems.failed ? columns : workOut(model, model.overrides, problems);
  checkSize(model, final, problems);
  return final;
}
