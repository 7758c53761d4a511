/** Mistakes with names: another variable, field, rule or list of the same type, or a constant in its place. */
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
import { type Alternative, MOST_ALTERNATIVES, type Surroundings } from "./change.js";
import { BINDS, formulaFor, isImplied, isMemberCall, spanOf, spliced, textOf } from "./formula-text.js";

/** The fields that every entity of a kind has. */
export function fieldsOf({ game }: Surroundings, kind: Kind): Field[] {
  const fields = game.model.tables.find(({ table }) => table === kind.table)?.fields.values() ?? [];
  return [...fields].filter((field) => field.key && field.owners.has(kind));
}

function member(of: Expression, name: string): string {
  return isImplied(of) ? name : `${textOf(of, BINDS.atom)}.${name}`;
}

const calledBy = new WeakMap<Expression, { readonly nodes: ReadonlySet<unknown>; readonly isPure: boolean }>();

/** Whether a call of a rule could stand here: it only looks at the game, and does not lead back. */
function canCall({ holder, isStateless }: Surroundings, { body }: Rule): boolean {
  if (!body || (isStateless && findVariable([body]))) return false;
  const known = calledBy.get(body) ?? { nodes: new Set(nodesReachedFrom([body])), isPure: !findSideEffect([body]) };
  calledBy.set(body, known);
  return known.isPure && !known.nodes.has(holder);
}

/** What an entity has that takes no arguments. */
function membersOf(where: Surroundings, of: Expression, { type, at }: Expression): Alternative[] {
  const kind = of.type;
  if (kind.is !== "entity") return [];
  const fields = fieldsOf(where, kind).filter((field) => fits(field.type, type));
  const rules = where.game.model.rules.filter(
    (rule) => isKindOf(rule.kind, kind) && rule.takes.length === 0 && fits(rule.type, type),
  );
  const kinds = new Set(entitiesOf(kind).flatMap((entity) => kind.table.kindOf[entity] ?? []));
  const dispatches = [...new Set(rules.map(({ name }) => name))].flatMap((name): Alternative[] => {
    const named = rules.filter((rule) => rule.name === name);
    const byKind = new Map(named.map((rule) => [rule.kind as Kind, rule]));
    if (![...kinds].every((one) => byKind.has(one)) || !named.every((rule) => canCall(where, rule))) return [];
    const dispatch = { name, signature: named[0], type, byKind };
    return [[member(of, name), { is: "dispatch", type, at, dispatch, args: [of] }]];
  });
  return [
    ...fields.map((field): Alternative => [member(of, field.name), { is: "field", type: field.type, at, field, of }]),
    ...dispatches,
  ];
}

/** The names that stand alone, and could be read here. */
function namesFor(where: Surroundings, { type, at }: Expression): Alternative[] {
  const { variables, tables, rules } = where.game.model;
  const seen = new Set<string>();
  const all = [
    ...where.locals.map((local): Alternative => [local.name, readLocal(local, at)]),
    ...(where.isStateless ? [] : variables).map(
      (variable): Alternative => [variable.name, { is: "variable", type: variable.type, at, variable }],
    ),
    ...tables.map(
      ({ table, kinds }): Alternative => [table.name, { is: "table", type: listOf(kinds[0].type), at, table }],
    ),
    ...rules
      .filter((rule) => !rule.self && rule.takes.length === 0 && fits(rule.type, type) && canCall(where, rule))
      .map((rule): Alternative => [rule.name, { is: "call", type: rule.type, at, rule, args: [] }]),
  ];
  return all.filter(([name, node]) => name !== "" && !seen.has(name) && seen.add(name) && fits(node.type, type));
}

/** The commonest values first, as those are the ones that a weak scenario would meet. */
function usualValues(where: Surroundings, field: Field): Value[] {
  const counts = new Map<Value, number>();
  for (const value of where.game.layout.column(field)) {
    if (value !== undefined) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([value]) => value);
}

function constantsFor(where: Surroundings, node: Expression): Alternative[] {
  const { type, at } = node;
  const isPlain = isNumeric(type) || type.is === "enum";
  const values =
    node.is === "field"
      ? usualValues(where, node.field).slice(0, isPlain ? MOST_ALTERNATIVES : type.is === "text" ? 1 : 0)
      : node.is === "variable" && type.is !== "list" && type.is !== "bool"
        ? [node.variable.start]
        : isNumeric(type)
          ? [1]
          : [];
  return values.map((value) => [formulaFor(value, type), literal(type, at, value)]);
}

/** Another rule that takes the same. */
function otherRules(where: Surroundings, node: ExpressionOf<"call">): Alternative[] {
  const span = spanOf(node);
  const name = { ...span, end: span.start + node.rule.name.length };
  return where.game.model.rules
    .filter(({ self, takes, type }) => !self && takes.length === node.args.length && fits(type, node.type))
    .filter(({ takes }) => takes.every(({ type, bounds }, i) => !bounds && fits(node.args[i].type, type)))
    .filter((rule) => canCall(where, rule))
    .map((rule) => [spliced(span, [name, rule.name]), { ...node, rule }]);
}

/** The field of that name, of an entity of another table. */
function namesakes(where: Surroundings, node: Expression): Alternative[] {
  if (node.is !== "field") return [];
  return where.locals.flatMap((local) => {
    if (local.name === "" || local.type.is !== "entity" || local.type.table === node.field.table) return [];
    const others = membersOf(where, readLocal(local, node.at), node);
    return others.filter(([text]) => text === `${local.name}.${node.field.name}`);
  });
}

function ownerOf(node: Expression): Expression | undefined {
  if (node.is === "field") return node.of;
  const args = isMemberCall(node) ? operandsOf(node) : [];
  return args.length === 1 ? args[0] : undefined;
}

export function wrongNames(where: Surroundings, node: Expression): Alternative[] {
  const owner = ownerOf(node);
  const isCall = node.is === "call" && !node.rule.self;
  const isAlone = ["local", "variable", "table", "asker"].includes(node.is) || (isCall && node.args.length === 0);
  const own = textOf(node);
  const some = (others: readonly Alternative[]): Alternative[] =>
    others.filter(([text]) => text !== own).slice(0, MOST_ALTERNATIVES);
  if (!owner && !isAlone) return isCall ? some(otherRules(where, node)) : [];
  const isEntity = node.type.is === "entity";
  const isBack = owner && isEntity && !isImplied(owner) && fits(owner.type, node.type);
  return [
    ...some(owner ? membersOf(where, owner, node) : namesFor(where, node)),
    // `player` for `player.rival`, and the other way about.
    ...(isBack ? [[textOf(owner), owner] as const] : isEntity ? some(membersOf(where, node, node)) : []),
    ...some(namesakes(where, node)),
    ...constantsFor(where, node),
  ];
}
