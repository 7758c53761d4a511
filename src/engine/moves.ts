import { showValue } from "../formula/literals.js";
import { entitiesOf, type Value } from "../formula/types.js";
import { Fault } from "../problems/fault.js";
import { LIMITS } from "../problems/limits.js";
import { grouped } from "../problems/words.js";
import type { Parameter } from "./check/declarations.js";
import type { Machine } from "./machine.js";
import type { CompiledCommand } from "./program.js";

/** An action or a view, with its arguments. */
export interface Move {
  readonly compiled: CompiledCommand;
  readonly args: readonly Value[];
}

export interface ListedMove extends Move {
  /** Its index among the program's moves. */
  readonly id: number;
  /** Whether any refusal holds. There is none for a move that is never refused. */
  readonly isRefused: ((machine: Machine) => Value) | undefined;
}

function countOf({ type, bounds }: Parameter): number {
  if (type.is === "entity") return entitiesOf(type).length;
  if (type.is === "enum") return type.words.length;
  return bounds ? bounds.max - bounds.min + 1 : 2;
}

/** The values that an argument can have, in order, up to `most` of them. */
export function choicesOf(parameter: Parameter, most: number = LIMITS.length): Value[] {
  const { type, bounds } = parameter;
  if (type.is === "entity") return entitiesOf(type).slice(0, most);
  if (type.is === "bool") return [false, true];
  return Array.from({ length: Math.min(most, countOf(parameter)) }, (_, i) => (bounds?.min ?? 0) + i);
}

export function listMoves(actions: readonly CompiledCommand[]): Move[] {
  const moves: Move[] = [];
  for (const compiled of actions) {
    const { takes, at, name } = compiled.command;
    const count = takes.reduce((product, parameter) => product * countOf(parameter), 1);
    if (moves.length + count > LIMITS.length) {
      const reason = `with ${name}, there are more moves to list than the limit of ${grouped(LIMITS.length)}`;
      throw new Fault(at, reason, [], null);
    }
    let combinations: Value[][] = count === 0 ? [] : [[]];
    for (const choices of takes.map((parameter) => choicesOf(parameter))) {
      combinations = combinations.flatMap((args) => choices.map((choice) => [...args, choice]));
    }
    for (const args of combinations) moves.push({ compiled, args });
  }
  return moves;
}

/** The last argument takes the rest of the line, so only the others may need quotes. */
export function spellArgument(word: string, isLast: boolean): string {
  if (isLast || !/\s|^['"]/.test(word)) return word;
  return word.includes('"') ? `'${word}'` : `"${word}"`;
}

/** The command as the game spells it. Reading it gives the same move. */
export function spell({ compiled: { command }, args }: Move): string {
  const words = args.map((value, i) => spellArgument(showValue(value, command.takes[i].type), i === args.length - 1));
  return [command.name, ...words].join(" ");
}
