/** Mutates a formula, and each formula inside it. */
import {
  type Expression,
  type ExpressionOf,
  type FunctionName,
  type LoopClause,
  literal,
  loopNames,
  type NameSort,
  type Piece,
  type WrapperSort,
} from "../../../engine/model/expression.js";
import { BOOL, fits, INT, isList, isMap, isNumeric, TEXT } from "../../../engine/model/types.js";
import { operandsOf } from "../../../engine/model/walk.js";
import { placeOf, type Span, spanText } from "../../../engine/problems/source-text.js";
import type { Format } from "../../../engine/syntax/syntax.js";
import { type Alternative, type MutationContext, offerEdit, pairsIn, swapped, without } from "./change.js";
import {
  bracketed,
  formulaFor,
  isImplied,
  isMemberCall,
  PRECEDENCE,
  precedenceNeeded,
  precedenceOf,
  spanOf,
  spliced,
  textOf,
} from "./formula-text.js";
import { backwards, endsMissed, otherOrders } from "./lists.js";
import { wrongNames } from "./names.js";
import { isChain, offBy, wrongArithmetic, wrongComparisons, wrongLogic } from "./operators.js";
import { wrongValues } from "./values.js";

const OTHER_FUNCTIONS: Readonly<Partial<Record<FunctionName, readonly FunctionName[]>>> = {
  min: ["max"],
  max: ["min"],
  floor: ["ceil", "round"],
  ceil: ["floor", "round"],
  round: ["floor", "ceil"],
};
const MOST_ITEMS = 12;

function alone(node: Expression): Alternative {
  return [textOf(node), node];
}

function renamed(node: Expression, name: string): string {
  return textOf(node).replace(/\w+/, name);
}

/** Swaps each pair of written arguments whose types allow it. */
export function swappedArguments(at: Span, args: readonly Expression[]): Array<[string, Expression[]]> {
  return pairsIn(args).flatMap(([i, j]): Array<[string, Expression[]]> => {
    const [a, b] = [args[i], args[j]];
    const isOwn = (arg: Expression): boolean => arg.is === "bounded" || isImplied(arg);
    if (isOwn(a) || isOwn(b) || !fits(a.type, b.type) || !fits(b.type, a.type)) return [];
    return [[spliced(at, [spanOf(a), textOf(b)], [spanOf(b), textOf(a)]), swapped(args, i, j)]];
  });
}

function wrongFunctions(node: ExpressionOf<"function">): Alternative[] {
  const { name, args, type } = node;
  const others = name === "int" && args[0].type.is === "number" ? (["ceil", "round"] as const) : OTHER_FUNCTIONS[name];
  const canBeDropped = ["abs", "reversed", "original", "min", "max"].includes(name);
  return [
    ...(others ?? []).map((other): Alternative => [renamed(node, other), { ...node, name: other }]),
    ...(canBeDropped ? args.filter((arg) => fits(arg.type, type)).map(alone) : []),
    ...(name === "len" ? offBy(node, 1) : []),
  ];
}

function wrongDraws(node: ExpressionOf<"draw">): Alternative[] {
  const { name, type, at } = node;
  const [list] = node.args;
  if (name === "shuffled") return [alone(list)];
  if (name !== "choice" || list.is === "table") return [];
  return [[`${textOf(list, PRECEDENCE.atom)}[0]`, { is: "item", type, at, list, index: literal(INT, at, 0) }]];
}

function wrongItems(node: ExpressionOf<"list">): Alternative[] {
  const { items } = node;
  // The arguments of min and max are a list too, which is written with no brackets.
  if (items.length === 0 || items.length > MOST_ITEMS || !textOf(node).startsWith("[")) return [];
  const lists = items.map((_, i) => without(items, i));
  return lists.map((some) => [`[${some.map((item) => textOf(item)).join(", ")}]`, { ...node, items: some }]);
}

function wrongShapes(node: Expression): Alternative[] {
  const { type, at } = node;
  switch (node.is) {
    case "literal":
      // A literal list is an enum's name. What goes through it tries it with an end missing.
      if (isList(type)) return [];
      return wrongValues(node.value, type).map((value) => [formulaFor(value, type), literal(type, at, value)]);
    case "compare":
      return wrongComparisons(node);
    case "and":
    case "or":
      return wrongLogic(node);
    case "arithmetic":
      return wrongArithmetic(node);
    case "not":
    case "negative":
    case "copy":
      return [alone(node.operand)];
    case "conditional": {
      const { test, yes, no } = node;
      const text = `${textOf(no, PRECEDENCE.or)} if ${textOf(test, PRECEDENCE.or)} else ${textOf(yes)}`;
      return [[text, { ...node, yes: no, no: yes }]];
    }
    case "function":
      return wrongFunctions(node);
    case "draw":
      return wrongDraws(node);
    case "list":
      return wrongItems(node);
    case "call":
    case "dispatch": {
      const own = node.args.slice(0, isMemberCall(node) ? 1 : 0);
      const swaps = swappedArguments(spanOf(node), node.args.slice(own.length));
      return swaps.map(([text, args]) => [text, { ...node, args: [...own, ...args] }]);
    }
    case "loop": {
      const fold = node.fold === "any" ? "all" : node.fold === "all" ? "any" : undefined;
      return fold ? [[renamed(node, fold), { ...node, fold }]] : [];
    }
    case "sorted":
      return [alone(node.clause.source), ...backwards(node)];
    case "best": {
      if (!node.keepsTies) return [];
      const first: Expression = { ...node, type: node.clause.local.type, keepsTies: false };
      return [alone(node.clause.source), [`[${renamed(node, "best")}]`, { is: "list", type, at, items: [first] }]];
    }
    case "slice":
      return [alone(node.list)];
    case "pop": {
      const index = node.index ? undefined : literal(INT, at, 0);
      return [[`${textOf(node.target)}.pop(${index ? 0 : ""})`, { ...node, index }]];
    }
    default:
      node.is satisfies NameSort | WrapperSort | "field" | "item" | "row" | "template";
      return [];
  }
}

/** Lists the mistakes that depend on how a formula is used: as an index, the end of a range, a chance or a sort key. */
function wrongUses(parent: Expression, node: Expression): Alternative[] {
  const name = parent.is === "function" || parent.is === "draw" ? parent.name : parent.is;
  if (node.is === "literal") return [];
  if (parent.is === "item" && node === parent.index && isMap(parent.list.type)) {
    const words = [...parent.list.type.keys.words.keys()].slice(0, 2);
    return words.map((word) => [formulaFor(word, node.type), literal(node.type, node.at, word)]);
  }
  if (name === "chance") return offBy(node, 0.05);
  if (name === "choice" || name === "shuffled") return endsMissed(node);
  const isPosition =
    ["item", "slice", "pop", "row", "range", "randint"].includes(name) ||
    (name === "arithmetic" && parent.type === TEXT);
  if (isPosition && node.type === INT) return offBy(node, 1);
  if ((parent.is !== "best" && parent.is !== "sorted") || !isNumeric(node.type) || node.is === "negative") return [];
  return [[`-${textOf(node, PRECEDENCE.sign)}`, { is: "negative", type: node.type, at: node.at, operand: node }]];
}

function formatText({ align = "", width, decimals }: Format): string {
  return `:${align}${width || ""}${decimals === undefined ? "" : `.${decimals}f`}`;
}

function wrongFormats(format: Format, isNumber: boolean): Format[] {
  const { width, decimals, align = isNumber ? ">" : "<" } = format;
  return [
    ...(width > 0
      ? [
          { ...format, width: width + 1 },
          { ...format, align: align === "<" ? ">" : "<" },
        ]
      : []),
    ...(decimals === undefined ? [] : [{ ...format, decimals: decimals + 1 }]),
  ];
}

function changeInsert(context: MutationContext, piece: Exclude<Piece, string>): void {
  const { value, format } = piece;
  const { written, start, end } = spanOf(value);
  const span = { written, start: written.text.lastIndexOf("{", start), end: written.text.indexOf("}", end) + 1 };
  const add = (now: string, replacement: Piece & object): void =>
    offerEdit(context, placeOf(span), spanText(span), now, [piece, replacement]);
  add("", { value: literal(TEXT, value.at, "") });
  for (const other of format ? wrongFormats(format, isNumeric(value.type)) : [])
    add(`{${textOf(value)}${formatText(other)}}`, { value, format: other });
}

/** `needed` is the least precedence that a formula must have in this place. */
export function offer(
  context: MutationContext,
  node: Expression,
  alternatives: readonly Alternative[],
  needed: number,
): void {
  if (alternatives.length === 0) return;
  const span = spanOf(node);
  const [at, was] = [placeOf(span), spanText(span)];
  const hasBrackets = span.written.text[span.start - 1] === "(" && span.written.text[span.end] === ")";
  for (const [text, replacement] of alternatives) {
    const now = bracketed(text, precedenceOf(replacement), hasBrackets ? PRECEDENCE.any : needed);
    offerEdit(context, at, was, now, [node, replacement]);
  }
}

/** Returns the context inside the loop. `takes` says whether the order of the items matters to the loop. */
export function changeClause(
  context: MutationContext,
  clause: LoopClause,
  takes: "all" | "in order" | "first",
): MutationContext {
  const { source, bindings = [], filter } = clause;
  const orders =
    takes === "all" ? [] : [...backwards(source), ...(takes === "first" ? otherOrders(context, clause) : [])];
  offer(context, source, [...endsMissed(source), ...orders], PRECEDENCE.or);
  changeFormula(context, source, PRECEDENCE.or);
  for (const binding of bindings) {
    if (binding.is === "unpacked" || !binding.source) continue;
    if (binding.is === "zipped")
      offer(context, binding.source, [...endsMissed(binding.source), ...backwards(binding.source)], PRECEDENCE.any);
    changeFormula(context, binding.source);
  }
  const inner = { ...context, locals: [...loopNames(clause), ...context.locals] };
  if (filter) changeFormula(inner, filter, PRECEDENCE.or);
  return inner;
}

function changeOperands(outer: MutationContext, node: Expression, needed: number): void {
  let context = outer;
  let operands = operandsOf(node);
  if (node.is === "loop") {
    const takes = node.fold === "first" ? "first" : node.fold === "list" ? "in order" : "all";
    for (const clause of node.clauses) context = changeClause(context, clause, takes);
    operands = [node.item];
  } else if (node.is === "best" || node.is === "sorted") {
    context = changeClause(context, node.clause, "in order");
    operands = [node.score];
  } else if (node.is === "pop") {
    changeTarget(context, node.target);
    operands = operands.slice(1);
  } else if (node.is === "template") {
    for (const piece of node.pieces) if (typeof piece !== "string") changeInsert(context, piece);
  }
  const isWrapper = node.is === "remember" || node.is === "narrow" || node.is === "bounded";
  for (const [i, operand] of operands.entries()) {
    if (isImplied(operand)) continue;
    const precedence = isWrapper
      ? needed
      : i === 0 && isMemberCall(node)
        ? PRECEDENCE.atom
        : precedenceNeeded(node, operand);
    offer(context, operand, wrongUses(node, operand), precedence);
    if (operand.is === "compare" && isChain(node)) changeLink(context, operand, i > 0);
    else changeFormula(context, operand, precedence, isWrapper || ["and", "or", "not"].includes(node.is));
  }
}

/** The comparisons of a chain share an operand, which is changed once. */
function changeLink(context: MutationContext, link: ExpressionOf<"compare">, sharesLeft: boolean): void {
  offer(context, link, wrongComparisons(link), PRECEDENCE.any);
  if (!sharesLeft) changeFormula(context, link.left, PRECEDENCE.sum);
  changeFormula(context, link.right, PRECEDENCE.sum);
}

/** Mutates the owner and the indexes of an effect's target, such as the `i` in `board[i] = 0`. */
export function changeTarget(context: MutationContext, target: Expression): void {
  if (target.is === "field" && !isImplied(target.of)) changeFormula(context, target.of, PRECEDENCE.atom);
  if (target.is !== "item") return;
  changeTarget(context, target.list);
  if (isImplied(target.index)) return;
  offer(context, target.index, wrongUses(target, target.index), PRECEDENCE.any);
  changeFormula(context, target.index);
}

/** With `isClause`, a test is not made `true` or `false`, since leaving out the clause has the same effect. */
export function changeFormula(
  context: MutationContext,
  node: Expression,
  needed: number = PRECEDENCE.any,
  isClause = false,
): void {
  const isTest = node.type === BOOL && node.is !== "literal" && node.is !== "remember" && !isClause;
  const constants = (isTest ? [true, false] : []).map(
    (value): Alternative => [String(value), literal(BOOL, node.at, value)],
  );
  offer(context, node, [...wrongShapes(node), ...wrongNames(context, node), ...constants], needed);
  changeOperands(context, node, needed);
}

/** Mutates an argument's `from`. */
export function changeChoices(context: MutationContext, from: Expression): void {
  offer(context, from, endsMissed(from), PRECEDENCE.any);
  changeFormula(context, from);
}
