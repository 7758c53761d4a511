/**
 * A ban keeps seats from making the moves that name one row, such as `buy Dagger`, to measure what that row is worth.
 */
import type { Command } from "../../model/model.js";
import { isEntity, rowOf, type Type, type Value } from "../../model/types.js";

/** A ban is plain data, so that one engine's can be given to another. */
export interface Ban {
  readonly table: string;
  /** The row's entity. */
  readonly row: number;
  /** The indexes of the seats that it binds. */
  readonly seats: readonly number[];
}

/** Whether a value of this type can name a row of the table. */
export function canName(type: Type, table: string): boolean {
  return type.is === "list" ? canName(type.of, table) : isEntity(type) && type.table.name === table;
}

function namesRow(value: Value, type: Type, ban: Ban): boolean {
  if (type.is === "list") return (value as Value[]).some((item) => namesRow(item, type.of, ban));
  return isEntity(type) && type.table.name === ban.table && rowOf(type.table, value as number) === ban.row;
}

/** Moves the allowed ones among an action's `count` listed moves to the front of `args`, and gives their number. */
export function keepAllowed(ban: Ban, { takes }: Command, args: Value[], count: number): number {
  const { length } = takes;
  let kept = 0;
  for (let move = 0; move < count; move++) {
    let i = 0;
    while (i < length && !namesRow(args[move * length + i], takes[i].type, ban)) i++;
    if (i < length) continue;
    for (i = 0; i < length; i++) args[kept * length + i] = args[move * length + i];
    kept++;
  }
  return kept;
}
