/** Rewrites every formula in a part of a model. Only what holds a changed formula is copied. */
import type { Expression, Parameter, Rule } from "../model/expression.js";
import type { Seats } from "../model/model.js";
import type { StatementOf } from "../model/statement.js";
import { bodyOf, type Callee, calleeOf, type ModelNode, nodesIn, operandsOf } from "../model/walk.js";

/** Gives a formula that does the same as `node`, whose operands have been rewritten already. `written` is its original. */
export type Rewrite = (node: Expression, written: Expression) => Expression;

type Property = keyof Parameter | keyof Rule | keyof Seats | keyof StatementOf<"later">;

/** These properties hold types, data and source text, and no formula. A `link` may lead round in a circle. */
const LEAVES = new Set<string>([
  ...(["at", "type", "definedAt", "bounds", "kind", "values", "link"] satisfies Property[]),
  ...["table", "field", "variable"],
]);

/** The `key` of a `row` is a formula. Any other is source text. */
function holdsNoFormula(name: string, value: object): boolean {
  return name === "key" ? !("is" in value) : LEAVES.has(name);
}

/** Replaces the objects directly inside a part of a model, except for leaves. It gives the part itself if none changes. */
export function mapParts(part: object, replace: (inner: object) => object, isLeaf = holdsNoFormula): object {
  if (part instanceof Map) {
    const entries = [...part];
    const mapped = mapParts(entries, (entry) => mapParts(entry, replace, isLeaf), isLeaf);
    return mapped === entries ? part : new Map(mapped as typeof entries);
  }
  const old = part as Record<string, unknown>;
  let copy = old;
  for (const name of Object.keys(old)) {
    const value = old[name];
    const replaced = typeof value === "object" && value !== null && !isLeaf(name, value) ? replace(value) : value;
    if (replaced === value) continue;
    if (copy === old) copy = Object.assign(Array.isArray(old) ? [] : {}, old);
    copy[name] = replaced;
  }
  return copy;
}

/** Gives a formula with other operands. */
export function mapOperands(node: Expression, replace: (operand: Expression) => Expression): Expression {
  const operands = new Set<object>(operandsOf(node));
  const inPart = (part: object): object => {
    if (operands.has(part)) return replace(part as Expression);
    return "name" in part ? part : mapParts(part, inPart);
  };
  return mapParts(node, inPart) as Expression;
}

/** A part that is a key of `replaced` becomes its value, which is not looked into. */
export function rewriteFormulas<Part extends object>(
  root: Part,
  rewrite: Rewrite,
  replaced: Iterable<[object, object]>,
): Part {
  const done = new Map(replaced);
  const visitCallee = (node: ModelNode): void => {
    const callee = node.is === "later" ? undefined : calleeOf(node);
    if (callee) visit(callee);
  };
  const visit = (part: object): object => {
    const known = (part as Expression).is === "literal" ? part : done.get(part);
    if (known) return known;
    // What a rule or a block calls goes first, so that the stack holds one deep formula at a time.
    if ("takes" in part) nodesIn(bodyOf(part as Callee)).forEach(visitCallee);
    const copy = mapParts(part, visit);
    const result = "is" in part && "type" in part ? rewrite(copy as Expression, part as Expression) : copy;
    done.set(part, result);
    return result;
  };
  return visit(root) as Part;
}
