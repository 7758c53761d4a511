/** Mutates names: it puts another variable, field, rule or list of the same type in a name's place, or a constant. */
import {
  type Expression,
  type ExpressionOf,
  type Field,
  literal,
  type Rule,
  readLocal,
} from "../../../engine/model/expression.js";
import { findSideEffect, findVariable } from "../../../engine/model/facts.js";
import { entitiesOf, fits, isKindOf, isNumeric, type Kind, listOf, type Value } from "../../../engine/model/types.js";
import { nodesReachedFrom, operandsOf } from "../../../engine/model/walk.js";
import { memoize } from "../../../engine/problems/memoize.js";
import { type Alternative, MOST_ALTERNATIVES, type MutationContext } from "./change.js";
import { formulaFor, isImplied, isMemberCall, PRECEDENCE, spanOf, spliced, textOf } from "./formula-text.js";

/** The fields that every entity of a kind has. */
export function fieldsOf({ game }: MutationContext, kind: Kind): Field[] {
  const fields = game.model.tables.find(({ table }) => table === kind.table)?.fields.values() ?? [];
  return [...fields].filter((field) => field.key && field.owners.has(kind));
}

function member(of: Expression, name: string): string {
  return isImplied(of) ? name : `${textOf(of, PRECEDENCE.atom)}.${name}`;
}

const factsAbout = memoize(
  (body: Expression) => ({ reached: new Set<unknown>(nodesReachedFrom([body])), isPure: !findSideEffect([body]) }),
  new WeakMap(),
);

/** Whether a rule could be called here. It must have no side effect, and must not lead to recursion. */
function canCall({ ruleBody, isStateless }: MutationContext, { body }: Rule): boolean {
  if (!body || (isStateless && findVariable([body]))) return false;
  const { isPure, reached } = factsAbout(body);
  return isPure && !reached.has(ruleBody);
}

/** Lists an entity's fields, and its rules that take no arguments, that have the right type. */
function membersOf(context: MutationContext, of: Expression, { type, at }: Expression): Alternative[] {
  const kind = of.type;
  if (kind.is !== "entity") return [];
  const fields = fieldsOf(context, kind).filter((field) => fits(field.type, type));
  const rules = context.game.model.rules.filter(
    (rule) => isKindOf(rule.kind, kind) && rule.takes.length === 0 && fits(rule.type, type),
  );
  const kinds = new Set(entitiesOf(kind).flatMap((entity) => kind.table.kindOf[entity] ?? []));
  const dispatches = [...new Set(rules.map(({ name }) => name))].flatMap((name): Alternative[] => {
    const named = rules.filter((rule) => rule.name === name);
    const byKind = new Map(named.map((rule) => [rule.kind as Kind, rule]));
    if (![...kinds].every((one) => byKind.has(one)) || !named.every((rule) => canCall(context, rule))) return [];
    const dispatch = { name, signature: named[0], type, byKind };
    return [[member(of, name), { is: "dispatch", type, at, dispatch, args: [of] }]];
  });
  return [
    ...fields.map((field): Alternative => [member(of, field.name), { is: "field", type: field.type, at, field, of }]),
    ...dispatches,
  ];
}

/** Lists the bare names of the right type that could be read here. */
function namesFor(context: MutationContext, { type, at }: Expression): Alternative[] {
  const { variables, tables, rules } = context.game.model;
  const seen = new Set<string>();
  const all = [
    ...context.locals.map((local): Alternative => [local.name, readLocal(local, at)]),
    ...(context.isStateless ? [] : variables).map(
      (variable): Alternative => [variable.name, { is: "variable", type: variable.type, at, variable }],
    ),
    ...tables.map(
      ({ table, kinds }): Alternative => [table.name, { is: "table", type: listOf(kinds[0].type), at, table }],
    ),
    ...rules
      .filter((rule) => !rule.self && rule.takes.length === 0 && fits(rule.type, type) && canCall(context, rule))
      .map((rule): Alternative => [rule.name, { is: "call", type: rule.type, at, rule, args: [] }]),
  ];
  return all.filter(([name, node]) => name !== "" && !seen.has(name) && seen.add(name) && fits(node.type, type));
}

/** Lists a field's values with the commonest first, since a weak scenario would meet only those. */
function usualValues(context: MutationContext, field: Field): Value[] {
  const counts = new Map<Value, number>();
  for (const value of context.game.layout.column(field)) {
    if (value !== undefined) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([value]) => value);
}

function constantsFor(context: MutationContext, node: Expression): Alternative[] {
  const { type, at } = node;
  const isPlain = isNumeric(type) || type.is === "enum" || type.is === "dice";
  const values =
    node.is === "field"
      ? usualValues(context, node.field).slice(0, isPlain ? MOST_ALTERNATIVES : type.is === "text" ? 1 : 0)
      : node.is === "variable" && type.is !== "list" && type.is !== "bool"
        ? [node.variable.start]
        : isNumeric(type)
          ? [1]
          : [];
  return values.map((value) => [formulaFor(value, type), literal(type, at, value)]);
}

/** Lists the other rules that take the same arguments. */
function otherRules(context: MutationContext, node: ExpressionOf<"call">): Alternative[] {
  const span = spanOf(node);
  const name = { ...span, end: span.start + node.rule.name.length };
  return context.game.model.rules
    .filter(({ self, takes, type }) => !self && takes.length === node.args.length && fits(type, node.type))
    .filter(({ takes }) => takes.every(({ type, bounds }, i) => !bounds && fits(node.args[i].type, type)))
    .filter((rule) => canCall(context, rule))
    .map((rule) => [spliced(span, [name, rule.name]), { ...node, rule }]);
}

/** For `hero.power`, lists the `power` of each entity of another table that is in scope, such as `enemy.power`. */
function namesakes(context: MutationContext, node: Expression): Alternative[] {
  if (node.is !== "field") return [];
  return context.locals.flatMap((local) => {
    if (local.name === "" || local.type.is !== "entity" || local.type.table === node.field.table) return [];
    const others = membersOf(context, readLocal(local, node.at), node);
    return others.filter(([text]) => text === `${local.name}.${node.field.name}`);
  });
}

function ownerOf(node: Expression): Expression | undefined {
  if (node.is === "field") return node.of;
  const args = isMemberCall(node) ? operandsOf(node) : [];
  return args.length === 1 ? args[0] : undefined;
}

export function wrongNames(context: MutationContext, node: Expression): Alternative[] {
  const owner = ownerOf(node);
  const isCall = node.is === "call" && !node.rule.self;
  const isAlone = ["local", "variable", "table", "seat"].includes(node.is) || (isCall && node.args.length === 0);
  const own = textOf(node);
  const some = (others: readonly Alternative[]): Alternative[] =>
    others.filter(([text]) => text !== own).slice(0, MOST_ALTERNATIVES);
  if (!owner && !isAlone) return isCall ? some(otherRules(context, node)) : [];
  const isEntity = node.type.is === "entity";
  const isBack = owner && isEntity && !isImplied(owner) && fits(owner.type, node.type);
  return [
    ...some(owner ? membersOf(context, owner, node) : namesFor(context, node)),
    // This tries `player` for `player.rival`, and the reverse.
    ...(isBack ? [[textOf(owner), owner] as const] : isEntity ? some(membersOf(context, node, node)) : []),
    ...some(namesakes(context, node)),
    ...constantsFor(context, node),
  ];
}
