/** The code of the effects that change the state. */

import type { StatementOf, Target } from "../model/statement.js";
import type { Bounds } from "../model/types.js";
import { type Code, js, NO_CODE } from "./code.js";
import { checkRoom } from "./loops.js";
import { indexOf } from "./operators.js";
import { outside, rangeOf } from "./ranges.js";
import { afterChange, ownerOf, writeStored } from "./storage.js";
import type { Unit } from "./unit.js";
import { isNewList, keptItem, keptValue } from "./values.js";

/** The bounds within which a value suits any entity, if the target has any. */
function safeBounds(target: Target): Bounds | undefined {
  const all = target.is === "field" ? [...target.field.owners.values()] : [target.variable.bounds];
  return all.reduce((a, b) => (a && b ? { min: Math.max(a.min, b.min), max: Math.min(a.max, b.max) } : (a ?? b)));
}

/** As in Python, the value is worked out before the place that it goes to. */
export function compileAssignment(unit: Unit, statement: StatementOf<"assign">): Code {
  const { target, value, at } = statement;
  const result = unit.temporary();
  const code = unit.expression(value);
  const owner = ownerOf(unit, target);
  const entity = owner && unit.temporary();
  const bounds = safeBounds(target);
  const isOutside = bounds && outside(result, rangeOf(unit, value), bounds);
  const check = (): Code => unit.call("checkAssigned", unit.constant(statement), result, entity ?? 0);
  // The state changes its lists in place, so each must be its own.
  const own = (): Code =>
    unit.call("kept", js`m`, isNewList(unit, value) ? result : js`${result}.slice()`, unit.constant(at));
  return js`${result} = ${code}; ${entity && owner ? js`${entity} = ${owner};` : NO_CODE}
${isOutside ? js`if ${isOutside} ${check()};` : NO_CODE}
${writeStored(unit, target, entity, target.type.is === "list" ? own() : result)} ${afterChange(unit, target)}`;
}

function editOf(unit: Unit, statement: StatementOf<"edit">, list: Code): Code {
  const { args, at } = statement;
  switch (statement.operation) {
    case "append":
      return js`${checkRoom(unit, list, at)} ${list}.push(${keptItem(unit, args[0])});`;
    case "remove": {
      const [item, index] = [unit.temporary(), unit.temporary()];
      return js`${item} = ${keptValue(unit, args[0], false)};
${index} = ${indexOf(unit, args[0].type, item, list, at)};
if (${index} < 0) ${unit.call("nothingToRemove", item, unit.constant(statement))};
${unit.call("removeAt", list, index)};`;
    }
  }
}

export function compileEdit(unit: Unit, statement: StatementOf<"edit">): Code {
  const { target } = statement;
  const list = unit.temporary();
  return js`${list} = ${unit.expression(target)};\n${editOf(unit, statement, list)} ${afterChange(unit, target)}`;
}
