/**
 * Infers the type of a `let` name that starts as `[]` or `none`, from what later effects put in it. The type must be
 * known before any of those effects is checked, as a loop may read the name above the effect that fills it. So this
 * goes through them first. It reports nothing, since the real check follows.
 */
import type { EffectDeclaration } from "../../content/declarations.js";
import { type Local, rootOf, type Target } from "../../model/expression.js";
import { innermostType, listOf, type Type, unify } from "../../model/types.js";
import { quietly } from "../../problems/problems.js";
import { parseLoopHead, parseStatement } from "../../syntax/parse.js";
import type { StatementSyntax, Syntax } from "../../syntax/syntax.js";
import { syntaxOf } from "../formulas/formulas.js";
import { asTarget } from "../formulas/lists.js";
import { checkClause } from "../formulas/loops.js";
import type { Checker } from "../formulas/scope.js";

/** A `let` name whose type may still be widened. */
export interface LetDraft extends Local {
  type: Type;
}

/** One name may be filled from another that is filled further down, so the effects are read more than once. */
const PASSES = 3;

/** Finds the place that an effect fills, and the type of value that the place must then hold. */
function filledBy(checker: Checker, { target, change }: StatementSyntax): [Syntax, Type] | undefined {
  if (change) return [target, checker.check(change.operand).type];
  if (target.is !== "call" || target.callee.is !== "member" || target.args.length === 0) return undefined;
  const { of, member } = target.callee;
  const { type } = checker.check(target.args[target.args.length - 1]);
  if (member.name === "extend") return [of, type];
  return member.name === "append" || member.name === "insert" ? [of, listOf(type)] : undefined;
}

function widen(checker: Checker, statement: StatementSyntax, open: readonly LetDraft[]): void {
  const filled = filledBy(checker, statement);
  if (!filled) return;
  const target = asTarget(checker.check(filled[0]));
  const root = rootOf(target);
  const draft = open.find((local) => root.is === "local" && root.local === local);
  let [, type] = filled;
  for (let place = target; place.is === "item"; place = place.list as Target) type = listOf(type);
  if (draft) draft.type = unify(draft.type, type) ?? draft.type;
}

function visit(outer: Checker, effects: readonly EffectDeclaration[], open: LetDraft[]): void {
  let checker = outer;
  for (const effect of effects) {
    if (effect.is === "text") quietly(() => widen(checker, parseStatement(effect.text), open));
    for (const { key, value } of effect.is === "let" ? effect.names : []) {
      const type = quietly(() => checker.check(syntaxOf(value)).type);
      if (!type) continue;
      const local = { ...checker.environment.local(key.text, type), isLet: true };
      if (isOpen(local)) open.push(local);
      checker = checker.with([local]);
    }
    if (!("body" in effect)) continue;
    const inner = effect.is === "for" ? quietly(() => checkClause(checker, parseLoopHead(effect.head))[1]) : checker;
    if (inner) visit(inner, effect.body.effects, open);
    const other = effect.is === "if" ? effect.otherwise : effect.is === "for" ? effect.empty : undefined;
    if (other) visit(checker, other.effects, open);
  }
}

function isOpen({ type }: Local): boolean {
  return ["nothing", "none"].includes(innermostType(type).is);
}

/** Widens the types of some names, to hold whatever these lists of effects put in them. */
export function inferLetTypes(
  checker: Checker,
  names: readonly LetDraft[],
  lists: ReadonlyArray<readonly EffectDeclaration[]>,
): void {
  const open = names.filter(isOpen);
  for (let pass = 0; pass < PASSES && open.length > 0; pass++)
    for (const effects of lists) visit(checker, effects, [...open]);
}
