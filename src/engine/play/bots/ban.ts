/**
 * A ban keeps seats from making the moves that name one row, such as `buy Dagger`, to measure what that row is worth.
 * The ban of a table covers every argument of every action. The ban of an action covers one argument of that action.
 */
import type { Parameter } from "../../model/expression.js";
import type { Command } from "../../model/model.js";
import { innermostType, isEntity, rowOf, type Type, type Value } from "../../model/types.js";

export type BanScope = { readonly table: string } | { readonly action: string };

/** A ban is plain data, so that one engine's can be given to another. */
export type Ban = BanScope & {
  /** The row's entity, or the index of an enum's word. */
  readonly row: number;
  /** The indexes of the seats that it binds. */
  readonly seats: readonly number[];
};

/** Whether a value of this type can name a row of the table. */
export function canName(type: Type, table: string): boolean {
  const item = innermostType(type);
  return isEntity(item) && item.table.name === table;
}

/** The argument that the ban of an action covers is its first that takes entities or the words of an enum. */
export function bannableArgument({ takes }: Command): Parameter | undefined {
  return takes.find(({ type }) => ["entity", "enum"].includes(innermostType(type).is));
}

/** Lists the indexes of the arguments that a ban covers. */
export function coveredArguments(scope: BanScope, command: Command): number[] {
  const covers = (parameter: Parameter): boolean =>
    "table" in scope
      ? canName(parameter.type, scope.table)
      : command.name === scope.action && parameter === bannableArgument(command);
  return [...command.takes.keys()].filter((i) => covers(command.takes[i]));
}

/** Whether the value of a covered argument names the row. */
export function namesRow(value: Value, type: Type, row: number): boolean {
  if (type.is === "list") return (value as Value[]).some((item) => namesRow(item, type.of, row));
  return (isEntity(type) ? rowOf(type.table, value as number) : value) === row;
}

/** Moves the allowed ones among an action's `count` listed moves to the front of `args`, and gives their number. */
export function keepAllowed(ban: Ban, command: Command, args: Value[], count: number): number {
  const covered = count > 0 ? coveredArguments(ban, command) : [];
  if (covered.length === 0) return count;
  const { takes } = command;
  const { length } = takes;
  let kept = 0;
  for (let move = 0; move < count; move++) {
    if (covered.some((i) => namesRow(args[move * length + i], takes[i].type, ban.row))) continue;
    for (let i = 0; i < length; i++) args[kept * length + i] = args[move * length + i];
    kept++;
  }
  return kept;
}
