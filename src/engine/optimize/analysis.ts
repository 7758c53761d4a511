/** What the passes need to know of a formula. Each answer errs on the side that forbids a rewrite. */
import { newUnit } from "../compile/formulas/expressions.js";
import { itemRange, rangeOf, resultRange, stepRange, typeRange } from "../compile/formulas/ranges.js";
import { constantOf } from "../compile/formulas/values.js";
import type { Unit } from "../compile/unit.js";
import {
  type Expression,
  type ExpressionOf,
  isNaming,
  type Local,
  type LoopClause,
  localsOf,
} from "../model/expression.js";
import { storedAt } from "../model/facts.js";
import { type Kind, NO_ENTITY, type Value } from "../model/types.js";
import { bodyOf, type Callee, calleeOf, type ModelNode, nodesIn, operandsOf } from "../model/walk.js";
import { getOrAdd } from "../problems/groups.js";
import { LIMITS } from "../problems/limits.js";
import type { StateLayout } from "../runtime/state-layout.js";
import { Copier } from "./copier.js";

export type Loop = ExpressionOf<"loop">;

/** What a formula and the rules that it calls do. */
interface Traits {
  /** The locals that it shares with the formula around it. */
  readonly locals: ReadonlySet<Local>;
  readonly readsState: boolean;
  /** Whether it draws, pops or copies. */
  readonly hasEffects: boolean;
}

const NO_LOCALS: ReadonlySet<Local> = new Set();

/** Lists the locals to which a formula itself gives values. */
function localsSetBy(node: Expression): Local[] {
  if (node.is === "remember") return [node.local];
  return clausesOf(node).flatMap((clause) => [...localsOf(clause), ...(clause.counts ? [clause.counts.local] : [])]);
}

export function clausesOf(node: ModelNode): readonly LoopClause[] {
  return "clauses" in node ? node.clauses : "clause" in node ? [node.clause] : [];
}

export function isComprehension(node: Expression): node is Loop {
  return node.is === "loop" && node.fold === "list";
}

export class Analysis {
  /** No code is made with this unit. It holds the ranges of loops' variables. */
  private readonly unit: Unit;
  private readonly traits = new Map<Expression | Callee, Traits>();
  private readonly safe = new Map<Expression, boolean>();
  /** The locals that a `remember` sets. */
  private readonly remembered = new Set<Local>();
  readonly copier = new Copier(localsSetBy, (local, copy) => {
    const range = this.unit.ranges.get(local);
    if (range) this.unit.ranges.set(copy, range);
  });

  constructor(readonly layout: StateLayout) {
    this.unit = newUnit(layout, "quiet");
  }

  valueOf(node: Expression): Value | undefined {
    return constantOf(this.unit, node);
  }

  isConstant(node: Expression): boolean {
    return constantOf(this.unit, node) !== undefined;
  }

  traitsOf(node: Expression): Traits {
    return getOrAdd(this.traits, node, () => {
      const inner = operandsOf(node).map((operand) => this.traitsOf(operand));
      const callee = calleeOf(node);
      const all = callee ? [...inner, this.traitsOfCallee(callee)] : inner;
      return {
        locals: this.sharedLocals(node, inner),
        readsState: this.readsState(node) || all.some(({ readsState }) => readsState),
        hasEffects: ["draw", "pop", "copy"].includes(node.is) || all.some(({ hasEffects }) => hasEffects),
      };
    });
  }

  /** Gives the most items that a list can have. */
  mostItems(list: Expression): number {
    const known = constantOf(this.unit, list);
    if (Array.isArray(known)) return known.length;
    if (list.is === "list") return list.items.length;
    if (list.is === "table") return list.table.keys.length - 1;
    if (list.is === "call" && list.rule.body) return this.mostItems(list.rule.body);
    if (isComprehension(list)) return Math.min(LIMITS.length, this.mostTurns(list.clauses));
    const range = list.is === "function" && itemRange(this.unit, list);
    if (range) return Math.min(LIMITS.length, range.max - range.min);
    // Only a table, or an enum, can pass the limit on length.
    const item = list.type.is === "list" ? list.type.of : list.type;
    return Math.max(LIMITS.length, "table" in item ? item.table.keys.length : "words" in item ? item.words.length : 0);
  }

  /** Gives the most times that the innermost of some loops can run. */
  mostTurns(clauses: readonly LoopClause[]): number {
    return clauses.reduce((turns, { source }) => Math.min(turns * this.mostItems(source), Number.MAX_SAFE_INTEGER), 1);
  }

  /** Notes the ranges of a loop's variables. Call it for an outer loop before an inner one. */
  noteRanges(clauses: readonly LoopClause[]): void {
    for (const { local, source } of clauses) {
      const range = itemRange(this.unit, source);
      if (range) this.unit.ranges.set(local, range);
    }
  }

  /** Whether a formula has no effects and cannot fault, except at the limits on work and on the size of all lists. */
  isSafe(node: Expression | undefined): boolean {
    if (!node || this.isConstant(node)) return true;
    return getOrAdd(
      this.safe,
      node,
      () => this.isSafeItself(node) && operandsOf(node).every((one) => this.isSafe(one)),
    );
  }

  /** Whether a loop can stop at any turn, because no later one could fault. */
  canStopEarly({ clauses, item }: Loop): boolean {
    // All up to the first list that is looped over runs, however soon the loop stops.
    const first = clauses.findIndex(({ isLet }) => !isLet);
    const isSafeClause = ({ source, bindings, filter, counts }: LoopClause, i: number): boolean =>
      i < first || (!bindings?.length && !counts && this.isSafe(filter) && (i === first || this.isSafe(source)));
    return clauses.every(isSafeClause) && this.isSafe(item);
  }

  private isSafeItself(node: Expression): boolean {
    const { unit, layout } = this;
    switch (node.is) {
      case "local":
      case "table":
      case "list":
      case "slice":
      case "not":
      case "negative":
      case "and":
      case "or":
      case "conditional":
      case "compare":
      case "remember":
        return true;
      case "variable":
        return !layout.model.secrets.has(node.variable);
      case "field": {
        const isOwned = node.field.owners.has(node.of.type as Kind) && rangeOf(unit, node.of).min > NO_ENTITY;
        return isOwned && !layout.model.secrets.has(node.field);
      }
      case "item": {
        const [list, { min, max }] = [constantOf(unit, node.list), rangeOf(unit, node.index)];
        return Array.isArray(list) && min >= -list.length && max < list.length;
      }
      case "loop":
        return isNaming(node);
      case "call":
        return node.rule.body !== undefined && this.isSafe(node.rule.body);
      case "function":
        return ["len", "abs", "count", "reversed"].includes(node.name);
      case "arithmetic":
        return this.isSafeArithmetic(node);
      default:
        // Any other sort is taken to be able to fault, so it is never skipped.
        return false;
    }
  }

  private isSafeArithmetic({ first, steps }: ExpressionOf<"arithmetic">): boolean {
    let before = rangeOf(this.unit, first);
    for (const step of steps) {
      const by = rangeOf(this.unit, step.operand);
      const [result, allowed] = [resultRange(before, step.operator, by), typeRange(step.type)];
      const mayDivideByZero = ["//", "%"].includes(step.operator) && by.min <= 0 && by.max >= 0;
      if (step.type.is !== "int" || mayDivideByZero || result.min < allowed.min || result.max > allowed.max)
        return false;
      before = stepRange(this.unit, before, step);
    }
    return true;
  }

  private traitsOfCallee(callee: Callee): Traits {
    return getOrAdd(this.traits, callee, () => {
      const bodies = (bodyOf(callee) as Expression[]).map((body) => this.traitsOf(body));
      const readsState = bodies.some((body) => body.readsState);
      return { locals: NO_LOCALS, readsState, hasEffects: bodies.some((body) => body.hasEffects) };
    });
  }

  private readsState(node: Expression): boolean {
    if (node.is === "variable" || node.is === "field") return this.layout.addresses.has(storedAt(node));
    // A key may name a copy, which exists only once it has been made.
    if (node.is === "row") return this.layout.copies.has(node.table);
    return node.is === "seat" || node.is === "winner";
  }

  private sharedLocals(node: Expression, inner: readonly Traits[]): ReadonlySet<Local> {
    if (node.is === "remember") this.remembered.add(node.local);
    const locals = new Set("local" in node ? [node.local] : []);
    for (const traits of inner) for (const local of traits.locals) locals.add(local);
    const clauses = clausesOf(node);
    for (const local of clauses.flatMap(localsOf)) locals.delete(local);
    // A loop keeps to itself what is remembered inside it, but it may also read what was remembered before it.
    if (clauses.length > 0 && [...locals].some((local) => this.isRemembered(local))) {
      for (const part of nodesIn([node])) if (part.is === "remember") locals.delete(part.local);
    }
    return locals.size > 0 ? locals : NO_LOCALS;
  }

  isRemembered(local: Local): boolean {
    return this.remembered.has(local);
  }
}
