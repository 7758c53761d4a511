/** Compiles rules to functions, and compiles their calls. */

import { type Dispatch, type Expression, type ExpressionOf, parametersOf, type Rule } from "../../model/expression.js";
import type { Kind } from "../../model/types.js";
import { type Code, joinCode, js } from "../code.js";
import type { Unit } from "../unit.js";
import { SOME_ENTITY } from "./ranges.js";
import { checkedOwner, rowCode } from "./storage.js";

export function ruleFunction(unit: Unit, rule: Rule): Code {
  const { findRule } = unit;
  return unit.once(`rule ${unit.access}`, rule, () =>
    findRule ? unit.perMachine(js`${unit.constant(findRule)}(m, ${unit.constant(rule)})`) : defineRule(unit, rule),
  );
}

export function defineRule(unit: Unit, rule: Rule): Code {
  const { name, owner } = rule;
  const expression = rule.body as Expression;
  const locals = parametersOf(rule);
  const site = {
    is: owner ? "kind rule" : "rule",
    label: owner ? `${owner}.${name}` : name,
    expression,
    locals,
  } as const;
  const body = (): Code => {
    if (rule.self) unit.declare(rule.self, SOME_ENTITY);
    if (unit.unplayed.has(rule)) return js`return ${unit.expression(expression)};`;
    return js`return ${unit.watch(() => ({ ...site, at: expression.at.written }), unit.expression(expression))};`;
  };
  return unit.define(locals, body);
}

export function compileCall(unit: Unit, { rule, args, at }: ExpressionOf<"call">): Code {
  const codes = args.map((arg) => unit.expression(arg));
  return js`(${unit.spend(1, at)}, ${ruleFunction(unit, rule)}(${joinCode(codes)}))`;
}

/** Compiles a function that calls the version of a rule that belongs to its first argument's kind. */
function dispatchFunction(unit: Unit, dispatch: Dispatch, { table }: Kind): Code {
  if (dispatch.byKind.size === 1) return ruleFunction(unit, dispatch.signature);
  const args = parametersOf(dispatch.signature).map((_, i) => js`p${i}`);
  const body = (): Code => {
    const indexes = new Map<Kind | undefined, number>([...dispatch.byKind.keys()].map((kind, i) => [kind, i]));
    const caseOf = unit.constant(Int32Array.from(table.kindOf, (kind) => indexes.get(kind) ?? 0));
    const cases = [...dispatch.byKind.values()].map(
      (rule, i) => js`${i > 0 ? js`case ${i}` : js`default`}: return ${ruleFunction(unit, rule)}(${joinCode(args)});`,
    );
    return js`switch (${caseOf}[${rowCode(unit, table, js`p0`)}]) {\n${cases}\n}`;
  };
  return unit.once(`dispatch ${unit.access}`, dispatch, () => unit.define([], body, args));
}

export function compileDispatch(unit: Unit, node: ExpressionOf<"dispatch">): Code {
  const { dispatch, args, at } = node;
  const entity = unit.temporary();
  const owner = js`(${entity} = ${checkedOwner(unit, node, dispatch.byKind)}, ${unit.spend(1, at)}, ${entity})`;
  const codes = args.slice(1).map((arg) => unit.expression(arg));
  return js`${dispatchFunction(unit, dispatch, args[0].type as Kind)}(${joinCode([owner, ...codes])})`;
}
