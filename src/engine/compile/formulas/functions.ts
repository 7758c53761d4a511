/** Compiles calls of the built-in functions. */

import type { Expression, ExpressionOf, RoundingName } from "../../model/expression.js";
import { storedAt } from "../../model/facts.js";
import type { Kind } from "../../model/types.js";
import { placeOf, type Span } from "../../problems/source-text.js";
import { type Code, js } from "../code.js";
import type { Unit } from "../unit.js";
import { indexOf } from "./operators.js";
import { readStored, rowCode } from "./storage.js";

/** Compiles the start, the stop and the step of a `range`, filling in those that are left out. */
export function rangeArguments(unit: Unit, args: readonly Expression[]): [Code, Code, Code] {
  const [a, b, step = js`1`] = args.map((arg) => unit.expression(arg));
  return args.length === 1 ? [js`0`, a, step] : [a, b, step];
}

function compileRounding(unit: Unit, name: RoundingName, node: ExpressionOf<"function">): Code {
  const [of] = node.args;
  const code = unit.expression(of);
  if (of.type.is === "text") return unit.call("intOfText", js`m`, code, unit.constant(node));
  if (of.type.is === "bool") return js`(${code} ? 1 : 0)`;
  if (of.type.is !== "number") return code;
  const whole = { floor: js`Math.floor`, ceil: js`Math.ceil`, int: js`Math.trunc`, round: undefined }[name];
  const result = whole ? js`${whole}(${code})` : unit.call("halfAwayFromZero", code);
  return unit.call("rounded", result, unit.constant(node));
}

function compileLength(unit: Unit, of: Expression, at: Span): Code {
  if (of.type.is === "text") return unit.call("textLength", js`m`, unit.expression(of), unit.constant(at));
  const isSecret = (of.is === "variable" || of.is === "field") && unit.layout.model.secrets.has(storedAt(of));
  return js`${isSecret ? readStored(unit, of, true) : unit.expression(of)}.length`;
}

export function compileCopy(unit: Unit, node: ExpressionOf<"copy">): Code {
  const { layout } = unit;
  const store = layout.copies.get((node.type as Kind).table);
  const constants = [layout, store, node].map((constant) => unit.constant(constant));
  const code = unit.call("copy", js`m`, unit.expression(node.operand), ...constants);
  return unit.watch(() => ({ is: "rule", label: "copy", at: placeOf(node.at), expression: node }), code);
}

export function compileFunction(unit: Unit, node: ExpressionOf<"function">): Code {
  const { name, args, at } = node;
  const arg = (i: number): Code => unit.expression(args[i]);
  switch (name) {
    case "len":
      return compileLength(unit, args[0], at);
    case "reversed":
      return unit.call("reversed", js`m`, arg(0), unit.constant(at));
    case "count":
      return unit.call("count", js`m`, arg(0), arg(1), unit.constant(at));
    case "index": {
      const [list, item, index] = [unit.temporary(), unit.temporary(), unit.temporary()];
      const found = js`(${index} = ${indexOf(unit, args[1].type, item, list, at)}) >= 0`;
      return js`(${list} = ${arg(0)}, ${item} = ${arg(1)}, ${found} ? ${index} : ${unit.call("notInList", item, unit.constant(node))})`;
    }
    case "original":
      return rowCode(unit, (node.type as Kind).table, arg(0));
    case "abs":
      return js`Math.abs(${arg(0)})`;
    case "min":
    case "max":
      if (args.length === 1) return unit.call("extreme", js`m`, arg(0), name === "max" ? 1 : -1, unit.constant(node));
      return js`${name === "max" ? js`Math.max` : js`Math.min`}(${arg(0)}, ${arg(1)})`;
    case "str":
      return unit.call("str", js`m`, arg(0), unit.constant(node));
    case "join":
      return unit.call("join", js`m`, arg(0), arg(1), unit.constant(node));
    case "range":
      return unit.call("range", js`m`, ...rangeArguments(unit, args), unit.constant(node));
    case "floor":
    case "ceil":
    case "round":
    case "int":
      return compileRounding(unit, name, node);
  }
}

export function compileDraw(unit: Unit, node: ExpressionOf<"draw">): Code {
  const code = unit.call(node.name, js`m`, ...node.args.map((arg) => unit.expression(arg)), unit.constant(node));
  return unit.watch(() => ({ is: "draw", label: node.name, at: placeOf(node.at), expression: node }), code);
}
