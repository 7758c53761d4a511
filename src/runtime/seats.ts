/** Seats and secrets, for generated code. A seat is known by its index among the model's seats. */

import type { Expression, Target } from "../model/expression.js";
import { storedAt } from "../model/facts.js";
import type { Seats } from "../model/model.js";
import { NO_ENTITY, type Value } from "../model/types.js";
import { showValue } from "../model/values.js";
import { spanText } from "../problems/written.js";
import { nameOfStored } from "./entities.js";
import type { Machine } from "./machine.js";
import { fail } from "./rule-error.js";

export function notASeat({ type }: Seats, value: Value, formula: Expression): never {
  return fail("no-seat", formula.at, `${spanText(formula.at)} gives ${showValue(value, type)}, which is no seat`, [
    formula,
  ]);
}

/** The seats that a `to` or a `seen_by` names, each once. */
export function audience(seats: Seats, value: Value, formula: Expression): number[] {
  const named = (typeof value === "object" ? value : [value]).filter((one) => !isNobody(seats, one));
  const indexes = named.map((one) =>
    seats.values.includes(one) ? seats.values.indexOf(one) : notASeat(seats, one, formula),
  );
  return [...new Set(indexes)];
}

function isNobody({ type }: Seats, value: Value): boolean {
  return type.is === "entity" && value === NO_ENTITY;
}

function seatName({ viewer }: Machine, seats: Seats | undefined): string {
  return seats ? showValue(seats.values[viewer], seats.type) : "the player";
}

export function readsSecret(machine: Machine, seats: Seats | undefined, node: Target, entity: number): never {
  const name = nameOfStored(storedAt(node), entity);
  return fail("secret", node.at, `${name} is secret from ${seatName(machine, seats)}, whose bot or view reads it here`);
}

export function guessesSeen(machine: Machine, seats: Seats | undefined, node: Target, entity: number): never {
  const name = nameOfStored(storedAt(node), entity);
  return fail("secret", node.at, `${seatName(machine, seats)} can see ${name}, so 'guess' may not change it`);
}
