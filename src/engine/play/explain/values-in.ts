/** The values in a formula at this moment, for a fault, a false `expect` or an explanation: `gold = 300`. */
import {
  type CallSort,
  type Expression,
  loopNames,
  type OperatorSort,
  readLocal,
  sourcesOf,
  type WrapperSort,
} from "../../model/expression.js";
import { findSideEffect } from "../../model/facts.js";
import type { Value } from "../../model/types.js";
import { describeValue } from "../../model/values.js";
import { operandsOf } from "../../model/walk.js";
import type { NamedValue } from "../../problems/fault.js";
import { spanText } from "../../problems/source-text.js";
import { shorten } from "../../problems/words.js";
import { unlessRuleFails } from "../../runtime/rule-error.js";
import type { Engine } from "../engine.js";

const MOST_VALUES = 12;

/** A formula's value at this moment, or nothing if it draws, changes the game or faults. */
type Peek = (node: Expression) => Value | undefined;

/** Whether a part's value is worth showing. That of `gold` is, and that of `gold + 1` is not. */
function isShown(node: Expression): boolean {
  switch (node.is) {
    case "local":
      return !node.isImplied;
    case "loop":
      return node.fold !== "list";
    case "seat":
    case "variable":
    case "field":
    case "item":
    case "slice":
    case "row":
    case "call":
    case "dispatch":
    case "function":
    case "best":
    case "sorted":
      return true;
    default:
      node.is satisfies OperatorSort | WrapperSort | CallSort | "literal" | "list" | "template" | "table" | "winner";
      return false;
  }
}

/** The parts that decided a formula's value. In `a or b`, that is only `a` if `a` is true. */
function decidersOf(node: Expression, peek: Peek): readonly Expression[] {
  switch (node.is) {
    case "and":
    case "or": {
      const settling = node.operands.findIndex((one) => peek(one) === (node.is === "or"));
      return settling < 0 ? node.operands : node.operands.slice(0, settling + 1);
    }
    case "conditional": {
      const passed = peek(node.test);
      return passed === undefined ? [node.test] : [node.test, passed ? node.yes : node.no];
    }
    case "best":
    case "sorted":
      return [node.clause.source];
    case "loop": {
      // `any` stops at the first true item, and `all` at the first false one. That item explains the result.
      const named = node.clauses
        .flatMap(loopNames)
        .flatMap((local) => (local.definedAt ? [readLocal(local, local.definedAt)] : []));
      const hasStopped = (node.fold === "any" || node.fold === "all") && peek(node) === (node.fold === "any");
      return named.length > 0 && hasStopped ? [...named, node.item] : sourcesOf(node.clauses[0]);
    }
    default:
      // Any other sort works out all its operands. One that may skip some needs a case above.
      return operandsOf(node);
  }
}

/** Works the parts out again. That changes nothing, as the parts that draw or pop are left out. */
export function valuesIn(
  engine: Engine,
  formulas: readonly Expression[],
  isWanted: (node: Expression) => boolean = () => true,
): NamedValue[] {
  const values = new Map<string, string>();
  const peek: Peek = (node) => {
    if (node.is === "local") return engine.state.locals[node.local.id];
    return findSideEffect([node]) ? undefined : unlessRuleFails(() => engine.evaluate(node));
  };
  const visit = (node: Expression): void => {
    if (values.size >= MOST_VALUES) return;
    const value = isShown(node) && isWanted(node) ? peek(node) : undefined;
    if (value !== undefined) values.set(shorten(spanText(node.at), 60), describeValue(value, node.type));
    decidersOf(node, peek).forEach(visit);
  };
  engine.withoutCounting(() => formulas.forEach(visit));
  return [...values];
}
