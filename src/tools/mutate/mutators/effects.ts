/** Mutates a list of effects, and each effect in it. */
import { type Expression, type ExpressionOf, literal, type Target } from "../../../engine/model/expression.js";
import { findDraw, findLater, letsChangedIn, readsOf, storedAt, writesOf } from "../../../engine/model/facts.js";
import type { Branch, Statement, StatementOf } from "../../../engine/model/statement.js";
import { fits, INT, isList, isNumeric } from "../../../engine/model/types.js";
import { bodyOf, nodesIn, nodesReachedFrom } from "../../../engine/model/walk.js";
import { placeOf, spanText } from "../../../engine/problems/source-text.js";
import { type MutationContext, offerEdit, offerSwap, without } from "./change.js";
import { PRECEDENCE, textOf } from "./formula-text.js";
import { changeClause, changeFormula, changeTarget, swappedArguments } from "./formulas.js";
import { wrongNames } from "./names.js";
import { otherOperators, sumOf } from "./operators.js";

type OtherEffect = readonly [text: string, statement: Statement];

function effectText(statement: Statement): string {
  if (statement.is === "if" || statement.is === "while") return `${statement.is}: ${textOf(statement.test)}`;
  if (statement.is === "for") return `for: ${statement.clause.source.at.written.text}`;
  if (statement.is === "let") return `${statement.local.name}: ${spanText(statement.at)}`;
  if (statement.is === "say" || statement.is === "later") return `${statement.is}: ${spanText(statement.at)}`;
  statement.is satisfies "assign" | "edit" | "run" | "discard";
  return spanText(statement.at);
}

/** For `x += y`, returns the `x + y` that the checker made of it. */
function updateIn({ value, at }: StatementOf<"assign">): ExpressionOf<"arithmetic"> | undefined {
  const sum = value.is === "narrow" ? value.operand : value;
  return sum.is === "arithmetic" && sum.at === at ? sum : undefined;
}

/** Lists other targets of the same type, among those that the game changes. */
function otherTargets(context: MutationContext, target: Target): Array<readonly [string, Target]> {
  return wrongNames(context, target).flatMap(([text, other]) => {
    if (other.is !== target.is || (other.is !== "variable" && other.is !== "field")) return [];
    if (other.is === "field" && target.is === "field" && other.of !== target.of) return [];
    const isSound = fits(target.type, other.type) && context.game.layout.addresses.has(storedAt(other));
    return isSound ? [[text, other] as const] : [];
  });
}

function wrongAssignments(context: MutationContext, statement: StatementOf<"assign">): OtherEffect[] {
  const { target, value, at } = statement;
  const { type } = target;
  const update = updateIn(statement);
  const [step] = update?.steps ?? [];
  // In `x[i] += y`, it is the read of `x[i]` that evaluates the owner and the indexes, so that read must be kept.
  const read = (update?.first ?? target) as Target;
  const operand = step?.operand ?? value;
  const worded = (place: string, operator: string): string => `${place} ${operator}= ${textOf(operand)}`;
  const name = textOf(target);
  const moved = otherTargets(context, read).map(([text, other]): OtherEffect => {
    const again = other.is === "field" && target.is === "field" ? { ...other, of: target.of } : other;
    if (!update) return [worded(text, ""), { ...statement, target: other }];
    return [worded(text, step.operator), { ...statement, target: again, value: { ...update, first: other } }];
  });
  if (!update) {
    if (!isNumeric(type) && !isList(type)) return moved;
    const sum = sumOf({ type, at }, target, "+", operand);
    return [[worded(name, "+"), { ...statement, value: sum }], ...moved];
  }
  const operators = isNumeric(type) ? otherOperators(step.operator, type === INT) : [];
  return [
    ...operators
      .filter((operator) => step.operator !== "+" || operator !== "*")
      .map(
        (operator): OtherEffect => [
          worded(name, operator),
          { ...statement, value: { ...update, steps: [{ ...step, operator }] } },
        ],
      ),
    ...(fits(operand.type, type) ? [[worded(name, ""), { ...statement, target: read, value: operand }] as const] : []),
    ...moved,
  ];
}

function wrongEdits(context: MutationContext, statement: StatementOf<"edit">): OtherEffect[] {
  const { target, operation, args, at } = statement;
  const name = textOf(target);
  const last = args.at(-1) as Expression;
  const zero = literal(INT, at, 0);
  const popped = (index?: Expression): OtherEffect => {
    const type = target.type.is === "list" ? target.type.of : target.type;
    return [`${name}.pop(${index ? 0 : ""})`, { is: "discard", at, value: { is: "pop", type, at, target, index } }];
  };
  const given = args.map((arg) => textOf(arg)).join(", ");
  const moved = otherTargets(context, target).map(
    ([text, other]): OtherEffect => [`${text}.${operation}(${given})`, { ...statement, target: other }],
  );
  switch (operation) {
    case "append":
      return [[`${name}.insert(0, ${given})`, { ...statement, operation: "insert", args: [zero, last] }], ...moved];
    case "insert":
      return [[`${name}.append(${textOf(last)})`, { ...statement, operation: "append", args: [last] }], ...moved];
    case "remove":
      return [popped(zero), popped(), [`${name}.clear()`, { ...statement, operation: "clear", args: [] }], ...moved];
    case "extend": {
      const joined = sumOf({ type: target.type, at }, last, "+", target);
      return [
        [`${name} = ${given}`, { is: "assign", at, target, value: last }],
        [`${name} = ${textOf(last, PRECEDENCE.sum)} + ${name}`, { is: "assign", at, target, value: joined }],
        ...moved,
      ];
    }
    case "clear":
      return moved;
  }
}

/** Makes a queued call at once, unless the routine could then reach itself. */
function atOnce(statement: StatementOf<"run" | "later">): OtherEffect[] {
  const { at, args } = statement;
  const routine = statement.is === "later" ? statement.link.routine : undefined;
  if (!routine || nodesReachedFrom(bodyOf(routine)).includes(statement)) return [];
  return [[spanText(at), { is: "run", at, routine, args }]];
}

function changeEffect(context: MutationContext, statement: Statement): void {
  const at = placeOf(statement.at);
  const addAll = (others: readonly OtherEffect[]): void => {
    for (const [text, other] of others) offerEdit(context, at, effectText(statement), text, [statement, other]);
  };
  switch (statement.is) {
    case "assign": {
      const update = updateIn(statement);
      addAll(wrongAssignments(context, statement));
      changeTarget(context, update?.first ?? statement.target);
      changeFormula(context, update?.steps[0].operand ?? statement.value);
      return;
    }
    case "edit":
      addAll(wrongEdits(context, statement));
      changeTarget(context, statement.target);
      for (const arg of statement.args) changeFormula(context, arg);
      return;
    case "run":
    case "later": {
      const prefix = statement.is === "later" ? "later: " : "";
      const swaps = swappedArguments(statement.at, statement.args);
      addAll([
        ...swaps.map(([text, args]): OtherEffect => [prefix + text, { ...statement, args }]),
        ...atOnce(statement),
      ]);
      for (const arg of statement.args) changeFormula(context, arg);
      return;
    }
    case "while": {
      const { test, body } = statement;
      addAll([[`if: ${textOf(test)}`, { is: "if", at: statement.at, test, body }]]);
      changeFormula(context, test, undefined, true);
      changeBranch(context, body);
      return;
    }
    case "say": {
      const { message, to } = statement;
      changeFormula(context, message);
      if (!to) return;
      offerEdit(context, placeOf(to.at), `to: ${textOf(to)}`, "", [statement, { ...statement, to: undefined }]);
      changeFormula(context, to);
      return;
    }
    case "discard":
    case "let":
      changeFormula(context, statement.value);
      return;
    case "if":
      changeFormula(context, statement.test);
      changeBranch(context, statement.body);
      if (statement.otherwise) changeBranch(context, statement.otherwise);
      return;
    case "for":
      changeBranch(changeClause(context, statement.clause, "in order"), statement.body);
      if (statement.empty) changeBranch(context, statement.empty);
      return;
    default:
      statement satisfies never;
  }
}

/** Whether the order of two lists of effects could matter. */
export function interact(a: readonly Statement[], b: readonly Statement[]): boolean {
  const says = (some: readonly Statement[]): boolean => nodesReachedFrom(some).some(({ is }) => is === "say");
  const feeds = (from: readonly Statement[], to: readonly Statement[]): boolean => {
    const read = readsOf(to);
    const lets = letsChangedIn(from);
    const readsLet = nodesIn(to).some((node) => node.is === "local" && lets.has(node.local));
    return readsLet || [...writesOf(from)].some((stored) => read.has(stored));
  };
  const both = (has: (some: readonly Statement[]) => unknown): boolean => !!has(a) && !!has(b);
  return both(says) || both(findDraw) || both(findLater) || feeds(a, b) || feeds(b, a);
}

/** Returns the context after the effects, which has their `let` names. */
export function changeEffects(outer: MutationContext, statements: readonly Statement[]): MutationContext {
  let context = outer;
  for (const [i, statement] of statements.entries()) {
    const [at, was] = [placeOf(statement.at), effectText(statement)];
    changeEffect(context, statement);
    if (statement.is === "let") {
      context = { ...context, locals: [statement.local, ...context.locals] };
      continue;
    }
    offerEdit(context, at, was, "", [statements, without(statements, i)]);
    // The effect is moved past the next one that it interacts with.
    const j = statements.findIndex((other, k) => k > i && (other.is === "let" || interact([statement], [other])));
    if (j < 0 || statements[j].is === "let") continue;
    const moved = without(statements, i).toSpliced(j, 0, statement);
    offerSwap(context, at, was, effectText(statements[j]), [statements, moved]);
  }
  return context;
}

export function changeBranch(context: MutationContext, { key, statements }: Branch): void {
  changeEffects({ ...context, gate: key }, statements);
}
