/** Mutates operators: comparisons, logic and arithmetic. */
import {
  type ArithmeticOperator,
  type ArithmeticStep,
  type ComparisonOperator,
  type Expression,
  type ExpressionOf,
  literal,
} from "../../../engine/model/expression.js";
import { fits, INT, isNumeric, NUMBER } from "../../../engine/model/types.js";
import { type Alternative, without } from "./change.js";
import { bracketed, formulaFor, operatorPrecedence, PRECEDENCE, precedenceOf, textOf } from "./formula-text.js";
import { wrongValues } from "./values.js";

const FOR_ORDERED: Readonly<Record<ComparisonOperator, readonly ComparisonOperator[]>> = {
  "<": ["<=", ">", "!="],
  "<=": ["<", ">=", "=="],
  ">": [">=", "<", "!="],
  ">=": [">", "<=", "=="],
  "==": ["!=", "<=", ">="],
  "!=": ["==", "<", ">"],
  in: ["not in"],
  "not in": ["in"],
};

/** Against a number's minimum these mean the same, as `len(hand) == 0` and `len(hand) <= 0` do. */
const SAME_AT_THE_LEAST: Readonly<Record<string, ComparisonOperator>> = {
  "==": "<=",
  "<=": "==",
  ">": "!=",
  "!=": ">",
};

function leastOf(node: Expression): number | undefined {
  if (node.is === "variable") return node.variable.bounds?.min;
  if (node.is === "field")
    return Math.min(...[...node.field.owners.values()].map((bounds) => bounds?.min ?? -Infinity));
  return node.is === "function" && node.name === "len" ? 0 : undefined;
}

export function wrongComparisons(node: ExpressionOf<"compare">): Alternative[] {
  const { left, operator, right } = node;
  const isEquality = operator === "==" || operator === "!=";
  const isAtLeast = right.is === "literal" && right.value === leastOf(left);
  const operators = FOR_ORDERED[operator]
    .slice(0, isEquality && !isNumeric(left.type) ? 1 : undefined)
    .filter((other) => !isAtLeast || other !== SAME_AT_THE_LEAST[operator]);
  const worded = (other: string, text: string): string => `${textOf(left, PRECEDENCE.sum)} ${other} ${text}`;
  const changed = operators.map(
    (other): Alternative => [worded(other, textOf(right, PRECEDENCE.sum)), { ...node, operator: other }],
  );
  if (!isEquality || right.is !== "literal" || right.type.is !== "enum" || right.type.words.length < 3) return changed;
  // If the enum has a third word, `!= 'alive'` is a mistake for `== 'dead'`.
  const opposites = wrongValues(right.value, right.type).map(
    (value): Alternative => [
      worded(operators[0], formulaFor(value, right.type)),
      { ...node, operator: operators[0], right: { ...right, value } },
    ],
  );
  return [...changed, ...opposites];
}

/** Whether it is a chain such as `a < b < c`, whose comparisons share `b`. */
export function isChain(node: Expression): boolean {
  const [first, second] = node.is === "and" ? node.operands : [];
  return first?.is === "compare" && second?.is === "compare" && second.left.at.start < first.right.at.end;
}

export function wrongLogic(node: ExpressionOf<"and" | "or">): Alternative[] {
  const { operands } = node;
  const joined = (is: "and" | "or", some: readonly Expression[]): Alternative =>
    some.length === 1
      ? [textOf(some[0]), some[0]]
      : [some.map((one) => textOf(one, PRECEDENCE[is])).join(` ${is} `), { ...node, is, operands: some }];
  if (!isChain(node)) {
    const other = node.is === "and" ? "or" : "and";
    return [joined(other, operands), ...operands.map((_, i) => joined(node.is, without(operands, i)))];
  }
  const [first, second] = operands as ReadonlyArray<ExpressionOf<"compare">>;
  if (operands.length > 2) return [];
  return [joined("and", [first]), joined("and", [{ ...second, left: first.right }])];
}

const OTHER_OPERATORS: Readonly<Record<ArithmeticOperator, readonly ArithmeticOperator[]>> = {
  "+": ["-", "*"],
  "-": ["+"],
  "*": ["+", "//"],
  "/": ["*", "//"],
  "//": ["*", "%"],
  "%": ["//"],
};

/** Lists the operators that could be written for one on numbers. `isWhole` tells whether both sides are ints. */
export function otherOperators(operator: ArithmeticOperator, isWhole: boolean): ArithmeticOperator[] {
  return OTHER_OPERATORS[operator].filter((other) => isWhole || other !== "//");
}

function chained(node: Expression, first: Expression, steps: readonly ArithmeticStep[]): Alternative {
  if (steps.length === 0) return [textOf(first), first];
  let [text, precedence] = [textOf(first), precedenceOf(first)];
  for (const { operator, operand } of steps) {
    const needed = operatorPrecedence(operator);
    [text, precedence] = [`${bracketed(text, precedence, needed)} ${operator} ${textOf(operand, needed + 1)}`, needed];
  }
  return [text, { is: "arithmetic", type: node.type, at: node.at, first, steps }];
}

/** Rounds `a // b` up, or to the nearest, instead of down. */
function otherRoundings(node: ExpressionOf<"arithmetic">): Alternative[] {
  const last = node.steps[node.steps.length - 1];
  if (last.operator !== "//") return [];
  const steps = node.steps.with(-1, { ...last, operator: "/", type: NUMBER });
  const [text, exact] = chained({ ...node, type: NUMBER }, node.first, steps);
  return (["ceil", "round"] as const).map((name) => [
    `${name}(${text})`,
    { is: "function", name, type: INT, at: node.at, args: [exact] },
  ]);
}

/** Each change to a step repeats the whole chain, so a very long one has only its first steps changed. */
const MOST_STEPS = 20;

export function wrongArithmetic(node: ExpressionOf<"arithmetic">): Alternative[] {
  const { first, steps, type } = node;
  const [second] = steps;
  const isUniform = [first, ...steps.map(({ operand }) => operand)].every((operand) => fits(operand.type, type));
  if (!isUniform) return [];
  const changed = steps.slice(0, MOST_STEPS).flatMap((step, i) => {
    const isWhole = (steps[i - 1] ?? first).type === INT && step.operand.type === INT;
    const others = isNumeric(type) ? otherOperators(step.operator, isWhole) : [];
    return [
      ...others.map((operator) => chained(node, first, steps.with(i, { ...step, operator }))),
      chained(node, first, without(steps, i)),
    ];
  });
  const isSymmetric = second.operator === "+" || second.operator === "*";
  const turned = chained(node, second.operand, steps.with(0, { ...second, operand: first }));
  return [
    ...changed,
    ...(isSymmetric ? [chained(node, second.operand, steps.slice(1))] : []),
    ...(isSymmetric && isNumeric(type) ? [] : [turned]),
    ...otherRoundings(node),
  ];
}

/** Builds `first + operand` or `first - operand`, with this type and place. */
export function sumOf(
  { type, at }: Pick<Expression, "type" | "at">,
  first: Expression,
  operator: "+" | "-",
  operand: Expression,
): Expression {
  return { is: "arithmetic", type, at, first, steps: [{ operator, operand, type, at }] };
}

/** Makes a formula a little too high, and a little too low. */
export function offBy(node: Expression, amount: number): Alternative[] {
  const { at } = node;
  const type = Number.isInteger(amount) ? node.type : NUMBER;
  return (["+", "-"] as const).map((operator) => [
    `${textOf(node, PRECEDENCE.sum)} ${operator} ${amount}`,
    sumOf({ type, at }, node, operator, literal(type, at, amount)),
  ]);
}
