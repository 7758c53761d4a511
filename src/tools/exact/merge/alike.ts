/**
 * Finds the items that a game cannot tell apart, so that a shuffle can treat them as equal. If the rules ask only
 * `card.cost <= 2`, or only `card < 11`, a deck of 60 different cards has two sorts of card.
 */
import type { Expression, Field } from "../../../engine/model/expression.js";
import { rowOf, type Table, type Type, type Value } from "../../../engine/model/types.js";
import { rowAt } from "../../../engine/model/values.js";
import { childrenOf, type ModelNode } from "../../../engine/model/walk.js";
import { getOrAdd } from "../../../engine/problems/groups.js";
import type { StateLayout } from "../../../engine/runtime/state-layout.js";
import { holderOf } from "./needs.js";

/** Two values are alike if every question that the rules ask of them has the same answer. */
type Question = (value: Value) => unknown;
const WHAT_IS_IT: Question = (value) => value;

function tableOf(type: Type | undefined): Table | undefined {
  if (type?.is === "list") return tableOf(type.of);
  return type?.is === "entity" ? type.table : undefined;
}

/** Lists the operands in which a node may tell one entity from another, other than by their fields and kinds. */
function comparedBy(node: ModelNode): readonly ModelNode[] {
  if (node.is === "function") return ["len", "reversed", "original"].includes(node.name) ? [] : node.args;
  if (node.is === "edit") return node.operation === "remove" ? childrenOf(node) : [];
  if (node.is === "sorted" || node.is === "best") return [node.score];
  return node.is === "compare" || node.is === "template" ? childrenOf(node) : [];
}

export class Alike {
  private readonly parents = new Map<ModelNode, ModelNode[]>();
  /** What the rules ask of each table's entities, and of the items of each other shuffle. */
  private readonly questions = new Map<Table | Expression | undefined, Question[]>();
  private readonly standIns = new Map<Table | Expression, Map<Value, Value>>();

  constructor(
    private readonly layout: StateLayout,
    private readonly nodes: readonly ModelNode[],
  ) {
    for (const node of nodes) for (const child of childrenOf(node)) getOrAdd(this.parents, child, () => []).push(node);
    const ask = (table: Table | undefined, ...more: Question[]) =>
      getOrAdd(this.questions, table, () => []).push(...more);
    const { commands, seats, endings } = layout.model;
    const shown = [seats, ...commands.flatMap(({ takes }) => takes), ...endings.map(({ winner }) => winner)];
    for (const one of shown) ask(tableOf(one?.type), WHAT_IS_IT);
    for (const node of nodes) {
      if (node.is === "field") ask(node.field.table, ...this.askedOfField(node, node.field));
      for (const operand of comparedBy(node) as Expression[]) {
        const table = tableOf(operand.type);
        if (!table || this.constantsIn(operand)) continue;
        const question = this.asked(node, operand) ?? WHAT_IS_IT;
        ask(table, question, (entity) => question(rowOf(table, Number(entity))));
      }
    }
  }

  /** Replaces each of a shuffle's items with the one that stands for all that are like it. */
  standInsFor(items: readonly Value[], shuffle: Expression): Value[] {
    const table = shuffle.type.is === "list" && shuffle.type.of.is === "entity" ? shuffle.type.of.table : undefined;
    const questions = getOrAdd(this.questions, table ?? shuffle, () => (table ? [] : this.askedOfItems(shuffle)));
    if (questions.includes(WHAT_IS_IT)) return [...items];
    const known = getOrAdd(this.standIns, table ?? shuffle, () => new Map<Value, Value>());
    return items.map((item) => {
      const kind = table?.kindOf[rowOf(table, Number(item))]?.name;
      return getOrAdd(known, JSON.stringify([kind, questions.map((question) => question(item))]), () => item);
    });
  }

  private askedOfField(node: Expression, field: Field): Question[] {
    if (this.layout.addresses.has(field)) return [WHAT_IS_IT];
    const column = this.layout.column(field);
    return (this.parents.get(node) ?? [node]).map((parent) => {
      const question = (node.type.is !== "list" && this.asked(parent, node)) || WHAT_IS_IT;
      return (entity) => question(column[rowOf(field.table, Number(entity))] ?? 0);
    });
  }

  /** Follows a shuffle's items through the lists and names that they can reach. */
  private askedOfItems(shuffle: Expression): Question[] {
    if (shuffle.type.is !== "list" || shuffle.type.of.is === "list") return [WHAT_IS_IT];
    const questions: Question[] = [];
    const reached = new Set<ModelNode>([shuffle]);
    for (const node of reached) {
      for (const parent of this.parents.get(node) ?? [undefined]) {
        const next = parent && this.passedOn(parent, node as Expression);
        for (const one of next ?? []) reached.add(one);
        if (!next) questions.push((parent && this.asked(parent, node as Expression)) ?? WHAT_IS_IT);
      }
    }
    return questions;
  }

  /** Lists the nodes to which a parent passes an operand's items. It gives `undefined` if the parent may look at them. */
  private passedOn(parent: ModelNode, operand: Expression): ModelNode[] | undefined {
    const readsOf = (holder: unknown) => (holder ? this.nodes.filter((node) => holderOf(node) === holder) : undefined);
    const isList = operand.type.is === "list";
    switch (parent.is) {
      case "discard":
        return [];
      case "let":
        return readsOf(parent.local);
      case "assign":
      case "edit":
        if (parent.is === "edit" && (parent.operation === "remove" || parent.operation === "insert")) return undefined;
        // A variable's `min` and `max` look at each value that it is given.
        if (parent.target.is === "variable" && parent.target.variable.bounds) return undefined;
        return parent.target.is === "field" ? undefined : readsOf(holderOf(parent.target));
      case "slice":
      case "item":
      case "pop":
      case "draw":
      case "arithmetic":
        return isList ? [parent] : undefined;
      case "function":
        return isList && parent.name === "len" ? [] : undefined;
      case "for":
      case "loop": {
        if (parent.is === "loop" && parent.fold === "list" && parent.item === operand && !isList) return [parent];
        const clause = (parent.is === "for" ? [parent.clause] : parent.clauses).find(
          ({ source }) => source === operand,
        );
        return clause?.bindings?.some(({ is }) => is !== "counted") ? undefined : readsOf(clause?.local);
      }
      default:
        // Any other sort may look at the items, which is always safe to assume.
        return undefined;
    }
  }

  /** Gives the question that a parent asks of an operand, or of its items, if it only compares them with a constant. */
  private asked(parent: ModelNode, operand: Expression): Question | undefined {
    const isCount = parent.is === "function" && parent.name === "count";
    if (parent.is !== "compare" && !isCount) return undefined;
    const [left, right] = childrenOf(parent);
    const constants = this.constantsIn(left === operand ? right : left);
    if (!constants) return undefined;
    const operator = parent.is === "compare" ? parent.operator : "==";
    const [limit] = constants;
    if (/[<>]/.test(operator)) {
      if (typeof limit !== "number" || operand.type.is === "list") return undefined;
      const isStrict = ["<", ">="].includes(operator) === (left === operand);
      return (value) => (isStrict ? Number(value) < limit : Number(value) <= limit);
    }
    // With a text on the right, `in` looks for a part of it.
    if (operator.endsWith("in") && "type" in right && right.type.is !== "list") return undefined;
    return (value) => constants.indexOf(value);
  }

  private constantsIn(node: ModelNode): Value[] | undefined {
    const flat = (value: Value): Value[] => (typeof value === "object" ? value.flatMap(flat) : [value]);
    if (node.is === "literal") return flat(node.value);
    if (node.is === "variable" && !this.layout.addresses.has(node.variable)) return flat(node.variable.start);
    if (node.is === "row" && node.key.is === "literal") return [rowAt(node.table, String(node.key.value)) ?? 0];
    const items = node.is === "list" ? node.items.map((item) => this.constantsIn(item)) : [undefined];
    return items.every((item) => item !== undefined) ? items.flatMap(flat) : undefined;
  }
}
