/**
 * Compiles the checks on secrets. A seat's bots, views and legal moves may not read what the seat cannot see, and its
 * `guess` may not change what it can see. A rule that they call is compiled again with these checks, so the game's own
 * effects are not slowed.
 */
import { type Stored, type StoredNode, storedAt } from "../model/facts.js";
import type { Visibility } from "../model/model.js";
import { calleeOf, nodesIn } from "../model/walk.js";
import { placeOf } from "../problems/source-text.js";
import { NO_ENDING } from "../runtime/machine.js";
import { type Code, js, NO_CODE } from "./code.js";
import { SOME_ENTITY } from "./formulas/ranges.js";
import type { Access, Unit } from "./unit.js";

/** Compiles statements that return whether the viewer is among the seats that a `seen_by` names. */
function compileVisibility(unit: Unit, { self, seenBy }: Visibility): Code {
  const { seats } = unit.layout.model;
  if (!seats || seenBy.type.is === "none") return js`return false;`;
  const seat = js`${unit.constant(seats.values)}[m.viewer]`;
  const named = unit.temporary();
  const setSelf = self ? js`${unit.declare(self, SOME_ENTITY)} = entity;` : NO_CODE;
  const code = unit.watch(() => ({ is: "hidden", label: "seen_by", at: placeOf(seenBy.at) }), unit.expression(seenBy));
  // A `seen_by` may call the very rule that is reading the secret, so it must put that rule's locals back.
  const mayOverwriteLocals = unit.keepsLocals && nodesIn([seenBy]).some(calleeOf);
  const [save, restore] = mayOverwriteLocals
    ? [js`var kept = L.slice();`, js`Object.assign(L, kept);`]
    : [NO_CODE, NO_CODE];
  const isListed = js`${unit.call("indexOfPlain", js`m`, seat, named, unit.constant(seenBy.at))} >= 0`;
  return js`${save} ${setSelf} ${named} = ${code}; ${restore}
return ${seenBy.type.is === "list" ? isListed : js`${named} === ${seat}`};`;
}

/** Compiles a function that tells whether the viewer can see a secret. For a field, it takes the entity. */
export function visibilityFunction(unit: Unit, stored: Stored, visibilities: readonly Visibility[]): Code {
  const body = (): Code => {
    if (!("table" in stored)) return compileVisibility(unit, visibilities[0]);
    const { kindOf } = stored.table;
    if (visibilities.length === 1 && kindOf.slice(1).every((kind) => kind === visibilities[0].kind))
      return compileVisibility(unit, visibilities[0]);
    const cases = new Map(visibilities.map(({ kind }, i) => [kind, i + 1]));
    const caseOf = unit.constant(Int32Array.from(kindOf, (kind) => cases.get(kind) ?? 0));
    const tests = visibilities.map((visibility, i) => js`case ${i + 1}: ${compileVisibility(unit, visibility)}`);
    return js`switch (${caseOf}[entity % ${kindOf.length}]) {\n${tests}\n}\nreturn true;`;
  };
  return unit.once("visibility", stored, () => unit.withAccess("rules", () => unit.define([], body, [js`entity`])));
}

function canSee(unit: Unit, stored: Stored, entity: Code): Code {
  const visibilities = unit.layout.model.secrets.get(stored);
  return visibilities ? js`${visibilityFunction(unit, stored, visibilities)}(${entity})` : js`true`;
}

function faultOf(unit: Unit, helper: "readsSecret" | "guessesSeen", target: StoredNode, entity: Code): Code {
  return unit.call(helper, js`m`, unit.constant(unit.layout.model.seats), unit.constant(target), entity);
}

/**
 * Gives the access of an action's refusals and choices. The mover is shown the legal moves, which must leak no secret.
 */
export function moverAccess(unit: Unit): Access {
  return unit.layout.model.edition.guardsMoves ? "seat" : "rules";
}

/** Compiles a call that tells the probe that a secret is about to be read or changed. */
export function reportSecret(unit: Unit, target: StoredNode, entity: Code): Code[] {
  const stored = storedAt(target);
  if (unit.mode !== "probed" || !unit.layout.model.secrets.has(stored)) return [];
  return [js`m.probe?.usesSecret?.(${unit.constant(stored)}, ${entity}, ${unit.constant(placeOf(target.at))})`];
}

/**
 * Compiles a check that faults unless the viewer may read this secret. Once the game has ended, everything is public.
 */
export function guardRead(unit: Unit, target: StoredNode, entity: Code): Code[] {
  if (unit.access !== "seat") return [];
  const isSeen = js`m.ending !== ${NO_ENDING} || ${canSee(unit, storedAt(target), entity)}`;
  return [js`(${isSeen} || ${faultOf(unit, "readsSecret", target, entity)})`];
}

/**
 * Wraps a function that the engine calls for a seat, so that its faults show no secrets. Quiet play shows no values.
 */
export function entryPoint(unit: Unit, name: Code): Code {
  if (unit.access !== "seat" || unit.mode === "quiet") return name;
  return unit.call("keepingSecrets", name, unit.constant(unit.layout.model.secrets));
}

/** Compiles a check for `guess`, which faults if the viewer can see what is about to change. */
export function guardChange(unit: Unit, target: StoredNode, entity: Code): Code[] {
  if (unit.access !== "guess") return [];
  return [
    js`(${canSee(unit, storedAt(target), entity)} && ${faultOf(unit, "guessesSeen", target, entity)})`,
    js`m.onGuess?.(${unit.constant(storedAt(target))}, ${entity})`,
  ];
}
