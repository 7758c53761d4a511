/** What generated code calls for seats and secrets. A seat is known by its index among the model's seats. */

import type { Expression } from "../model/expression.js";
import { readsOf, type StoredNode, storedAt } from "../model/facts.js";
import type { Model, Seats } from "../model/model.js";
import { NO_ENTITY, type ScalarType, type Type, type Value } from "../model/types.js";
import { showValue } from "../model/values.js";
import { isLoop, operandsOf } from "../model/walk.js";
import { spanText } from "../problems/source-text.js";
import { nameOfStored } from "./entities.js";
import type { Machine } from "./machine.js";
import { fail, RuleError } from "./rule-error.js";

export function notASeat({ type }: Seats, value: Value, formula: Expression): never {
  return fail("no-seat", formula.at, `${spanText(formula.at)} gives ${showValue(value, type)}, which is no seat`, [
    formula,
  ]);
}

/** Faults unless a formula's list names at least one seat, and none twice. */
export function checkDistinct({ type }: Seats, named: readonly Value[], formula: Expression): void {
  const twice = named.find((seat, i) => named.indexOf(seat) < i);
  const what = twice === undefined ? "no seat" : `${showValue(twice, type)} twice`;
  if (named.length === 0 || twice !== undefined)
    fail("no-seat", formula.at, `${spanText(formula.at)} gives ${what}`, [formula]);
}

/** Opens a sealed round if a `turn` that is a list names several seats. It gives the index of the seat to ask first. */
export function openRound(machine: Machine, round: number, seats: Seats, named: readonly Value[]): number {
  machine.scan(named.length * seats.values.length, seats.turn.at);
  checkDistinct(seats, named, seats.turn);
  const places = named.map((seat) => {
    const index = seats.values.indexOf(seat);
    return [index < 0 ? notASeat(seats, seat, seats.turn) : index];
  });
  machine.objects[round] = places.length > 1 ? places : [];
  return places[0][0];
}

/** Lists the seats that a `to` names, without repeats. */
export function audience(machine: Machine, seats: Seats, value: Value, formula: Expression): number[] {
  const index = typeof value === "object" ? -1 : seats.values.indexOf(value);
  if (index >= 0) {
    machine.spend(1, formula.at);
    machine.scan(seats.values.length, formula.at);
    return [index];
  }
  const named = (typeof value === "object" ? value : [value]).filter((one) => !isNobody(seats.type, one));
  machine.spend(named.length, formula.at);
  machine.scan(named.length * seats.values.length, formula.at);
  const indexes = named.map((one) =>
    seats.values.includes(one) ? seats.values.indexOf(one) : notASeat(seats, one, formula),
  );
  return [...new Set(indexes)];
}

function isNobody(type: Type, value: Value): boolean {
  return (type.is === "entity" || type.is === "none") && value === NO_ENTITY;
}

/** Lists the seats that a winner names. In a game with no seats, any winner means that its one player has won. */
export function seatsNamed(seatNames: readonly string[] | undefined, value: Value, type: Type): number[] {
  if (type.is === "list") {
    const seats: number[] = [];
    for (const item of value as Value[])
      for (const seat of seatsNamed(seatNames, item, type.of)) if (!seats.includes(seat)) seats.push(seat);
    return seats;
  }
  if (isNobody(type, value)) return [];
  if (!seatNames) return [0];
  const text = showValue(value, type satisfies ScalarType);
  const seat = seatNames.indexOf(text);
  if (seat >= 0) return [seat];
  // A text such as "Ann, Bob" or "Ann and Bob" names each of those seats.
  const seats = text.split(/,? and |, ?| & /).map((name) => seatNames.indexOf(name));
  return seats.includes(-1) ? [] : [...new Set(seats)];
}

/** Records the value of an ending's `winner`. */
export function setWinner(machine: Machine, seatNames: readonly string[] | undefined, value: Value, type: Type): void {
  machine.winner = isNobody(type, value) ? null : showValue(value, type);
  machine.winningSeats = seatsNamed(seatNames, value, type);
}

function seatName({ viewer }: Machine, seats: Seats | undefined): string {
  return seats ? showValue(seats.values[viewer], seats.type) : "the player";
}

export function readsSecret(machine: Machine, seats: Seats | undefined, node: StoredNode, entity: number): never {
  const name = nameOfStored(storedAt(node), entity);
  const reason = `${name} is secret from ${seatName(machine, seats)}, whose bot, view or legal moves read it here`;
  const hint =
    "If a refusal or a choice depends on it, allow the move and make that an outcome. Or widen its 'seen_by'.";
  return fail("secret", node.at, reason, [], hint);
}

export function guessesSeen(machine: Machine, seats: Seats | undefined, node: StoredNode, entity: number): never {
  const name = nameOfStored(storedAt(node), entity);
  return fail("secret", node.at, `${seatName(machine, seats)} can see ${name}, so 'guess' may not change it`);
}

/**
 * Finds the largest parts of a formula that read no secret. Of a loop, only the list is looked at, because the loop's
 * variable no longer has the value that it had.
 */
function publicParts(node: Expression, secrets: Model["secrets"]): Expression[] {
  if (![...readsOf([node])].some((stored) => secrets.has(stored))) return [node];
  const operands = operandsOf(node);
  return (isLoop(node) ? operands.slice(0, 1) : operands).flatMap((operand) => publicParts(operand, secrets));
}

/** Wraps a function that runs for a seat, so that a fault in it shows no secret among its formula's values. */
export function keepingSecrets<Args extends unknown[], Result>(
  run: (...args: Args) => Result,
  secrets: Model["secrets"],
): (...args: Args) => Result {
  return (...args) => {
    try {
      return run(...args);
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      const involved = error.involved.flatMap((node) => publicParts(node, secrets));
      throw new RuleError(error.code, error.at, error.reason, involved, error.hint);
    }
  };
}
