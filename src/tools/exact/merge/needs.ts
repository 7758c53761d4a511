/**
 * A static analysis of how much a game can tell about each of its lists. If dice are only ever counted, their order does
 * not matter, and `[1, 6]` is the same state as `[6, 1]`. If a deck is only popped, no card need be known until then.
 * Any use that is not named here needs everything, which is always right.
 */
import {
  type Expression,
  insertsOf,
  type Local,
  type LoopClause,
  parametersOf,
  type Rule,
  rootOf,
} from "../../../engine/model/expression.js";
import { findChange, type Stored, storedAt } from "../../../engine/model/facts.js";
import type { Statement, StatementOf } from "../../../engine/model/statement.js";
import { isList } from "../../../engine/model/types.js";
import {
  allNodes,
  bodyOf,
  childrenOf,
  formulasOf,
  type ModelNode,
  nodesIn,
  nodesReachedFrom,
} from "../../../engine/model/walk.js";
import type { StateLayout } from "../../../engine/runtime/state-layout.js";

/** A need is a set of these bits. With none, only the list's length matters. */
const ITEMS = 1;
export const ORDER = 2;
/** The list is used in one go, so it can hold no face-down cards. */
export const FACE_UP = 4;
const ALL = ITEMS | ORDER | FACE_UP;

/** Whatever passes a list from where it is made to where it is used. */
type Holder = Stored | Local | Rule;

export function holderOf(node: ModelNode): Stored | Local | undefined {
  if (node.is === "local") return node.local;
  return node.is === "variable" || node.is === "field" ? storedAt(node) : undefined;
}

/** Lists the formulas of a `say` that must run. Nobody hears it, so those that only show a value are left out. */
export function formulasRun({ message, to }: StatementOf<"say">): Expression[] {
  const onlyShows = (node: ModelNode): boolean =>
    holderOf(node) !== undefined ||
    ["literal", "slice", "sorted", "template"].includes(node.is) ||
    (node.is === "loop" && node.fold === "list") ||
    (node.is === "function" && ["join", "str", "len", "reversed"].includes(node.name));
  return [...(to ? [to] : []), ...insertsOf(message.pieces).filter((insert) => !nodesIn([insert]).every(onlyShows))];
}

export class Needs {
  /** Every node that runs, with what is needed of its value. */
  readonly ofNode = new Map<ModelNode, number>();
  /** The effects that change a list whose order will be lost before anything reads it. */
  readonly orderLost = new Set<ModelNode>();
  private readonly ofHolder = new Map<Holder, number>();
  /** The nodes that run between moves, when nothing can be drawn. */
  private readonly betweenMoves: ReadonlySet<ModelNode>;
  private hasGrown = false;

  /** With `seesAll`, a player sees the whole state, so no card can stay face down in it. */
  constructor(layout: StateLayout, metrics: readonly Expression[], seesAll: boolean) {
    const { commands, bots, score, secrets, rules } = layout.model;
    const asked = commands.flatMap(({ takes, refusals, role }) => [
      ...takes.flatMap(({ from, test, some }) => [from, test, some?.atLeast, some?.atMost]),
      ...(role === "view" ? [] : refusals.map(({ test }) => test)),
    ]);
    const seenBy = [...secrets.values()].flat().map((secret) => secret.seenBy);
    const between = [...asked, ...formulasOf([...bots.values()].flat()), ...seenBy, score?.value, ...metrics];
    this.betweenMoves = new Set(nodesReachedFrom(between.filter((node) => node !== undefined)));
    for (const stored of layout.addresses.keys())
      if (seesAll || ("table" in stored && layout.copies.has(stored.table))) this.hold(stored, FACE_UP);

    const views = commands.filter(({ role }) => role === "view");
    const unplayed = new Set(nodesIn(views.flatMap(bodyOf)));
    const nodes = [...allNodes(layout.model), ...nodesIn(metrics)].filter((node) => !unplayed.has(node));
    const inner = new Set(nodes.flatMap(childrenOf));
    const ruleOf = new Map<ModelNode | undefined, Rule>(rules.map((rule) => [rule.body, rule]));
    const visitAll = (): void => {
      this.hasGrown = false;
      this.ofNode.clear();
      for (const root of nodes.filter((node) => !inner.has(node))) {
        const rule = ruleOf.get(root);
        this.visit(root, rule && !rule.kind ? this.toStore(rule) : ALL);
      }
      if (this.hasGrown) visitAll();
    };
    visitAll();
    const blocks = [layout.model.opening, ...commands, ...layout.model.routines];
    const branches = [
      ...blocks,
      ...blocks.flatMap(({ outcomes }) => outcomes),
      ...nodes.flatMap((node) => ("body" in node ? [node.body] : [])),
    ];
    for (const { statements } of branches) this.findLostOrders(statements);
    visitAll();
  }

  /** Goes back from each effect such as `dice = sorted(dice)`, for as long as nothing reads that list's order. */
  private findLostOrders(statements: readonly Statement[]): void {
    for (const [last, statement] of statements.entries()) {
      if (statement.is !== "assign" || statement.target.is === "field" || !isList(statement.target.type)) continue;
      const holder = holderOf(statement.target);
      const readsOrder = (node: ModelNode): boolean =>
        holderOf(node) === holder && ((this.ofNode.get(node) ?? 0) & ORDER) !== 0;
      for (let i = last; holder && i >= 0 && !nodesReachedFrom([statements[i]]).some(readsOrder); i--) {
        for (const node of i < last ? nodesIn([statements[i]]) : [])
          if (holder === (node.is === "let" ? node.local : "target" in node && holderOf(node.target)))
            this.orderLost.add(node);
      }
    }
  }

  isOrdered(holder: Holder): boolean {
    return ((this.ofHolder.get(holder) ?? 0) & ORDER) !== 0;
  }

  /** A list whose order does not matter is turned up as it is stored, since that is when most runs can merge. */
  private toStore(holder: Holder, effect?: ModelNode): number {
    const need = (this.ofHolder.get(holder) ?? 0) & (effect && this.orderLost.has(effect) ? ~ORDER : ALL);
    return need === ITEMS ? ITEMS | FACE_UP : need;
  }

  private hold(holder: Holder, need: number): void {
    const before = this.ofHolder.get(holder) ?? 0;
    this.ofHolder.set(holder, before | need);
    if ((before | need) !== before) this.hasGrown = true;
  }

  private visit(node: ModelNode, need: number): void {
    this.ofNode.set(node, (this.ofNode.get(node) ?? 0) | need);
    const holder = node.is === "call" ? node.rule : holderOf(node);
    if (holder) this.hold(holder, (need & ~FACE_UP) | (need && this.betweenMoves.has(node) ? FACE_UP : 0));
    const known = new Map<ModelNode | undefined, number>(this.operandNeeds(node, need & ~FACE_UP));
    for (const child of node.is === "say" ? formulasRun(node) : childrenOf(node))
      this.visit(child, known.get(child) ?? ALL);
  }

  private operandNeeds(node: ModelNode, need: number): Array<[ModelNode | undefined, number]> {
    switch (node.is) {
      case "let":
        return [[node.value, this.toStore(node.local, node)]];
      case "assign":
      case "edit":
      case "pop":
        return this.changeNeeds(node);
      case "run":
        return node.args.map((arg, i) => [arg, this.toStore(node.routine.takes[i])]);
      case "call":
        return node.args.map((arg, i) => [arg, this.toStore(parametersOf(node.rule)[i])]);
      case "item":
        return [[node.list, ITEMS | ORDER]];
      case "slice":
        return [[node.list, need && ITEMS | ORDER]];
      case "conditional":
        return [node.yes, node.no].map((branch) => [branch, need]);
      case "arithmetic":
        return node.steps.every(({ operator }) => operator === "+") ? childrenOf(node).map((part) => [part, need]) : [];
      case "compare":
        return node.operator.endsWith("in") ? [[node.right, ITEMS | FACE_UP]] : [];
      case "draw":
        return [[node.args[0], ITEMS | FACE_UP]];
      case "function":
        if (node.name === "len" || node.name === "reversed") return [[node.args[0], node.name === "len" ? 0 : need]];
        return ["count", "min", "max"].includes(node.name) ? [[node.args[0], ITEMS | FACE_UP]] : [];
      case "sorted": {
        const key = node.score.is === "negative" ? node.score.operand : node.score;
        return holderOf(key) === node.clause.local ? [[node.clause.source, ITEMS | FACE_UP]] : [];
      }
      case "for":
        return [sourceNeed(node.clause, true)];
      case "loop": {
        const { fold, type } = node;
        const commutes = fold === "list" ? !(need & ORDER) : fold !== "first" && type.is !== "number";
        return node.clauses.map((clause) => sourceNeed(clause, !commutes || findChange([node]) !== undefined));
      }
      default:
        // Any other sort needs everything, which is always right.
        return [];
    }
  }

  private changeNeeds(node: ModelNode & { is: "assign" | "edit" | "pop" }): Array<[ModelNode, number]> {
    const { target } = node;
    const holder = holderOf(target);
    if (!holder) {
      this.hold(holderOf(rootOf(target)) as Holder, ALL);
      return [];
    }
    if (node.is === "pop") return [[target, ITEMS | ORDER]];
    if (node.is === "edit" && node.operation === "remove") this.hold(holder, ITEMS | FACE_UP);
    const stored = node.is === "assign" ? [node.value] : node.operation === "extend" ? node.args : [];
    return [[target, 0], ...stored.map((value): [ModelNode, number] => [value, this.toStore(holder, node)])];
  }
}

/** A loop turns up one card in each turn, unless it unpacks or zips them. */
function sourceNeed({ source, bindings = [] }: LoopClause, isOrdered: boolean): [ModelNode, number] {
  if (bindings.some(({ is }) => is !== "counted")) return [source, ALL];
  return [source, isOrdered || bindings.length > 0 ? ITEMS | ORDER : ITEMS];
}
