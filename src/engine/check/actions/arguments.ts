/** Checks a command's arguments. The legal moves must be listable, so each argument needs a finite set of choices. */

import type { ParameterDeclaration } from "../../content/declarations.js";
import type { Expression, Parameter } from "../../model/expression.js";
import { aType, BOOL, fits, INT, isList, listOf, type Type, unify } from "../../model/types.js";
import { rewrite, type SourceText, spanText } from "../../problems/source-text.js";
import { quote } from "../../problems/words.js";
import { reject } from "../../syntax/syntax.js";
import type { Context } from "../context.js";
import { readTakes } from "../data/types.js";
import { itemType } from "../formulas/convert.js";
import { checkMessage, checkQuery, checkText, forbidSideEffects, syntaxOf } from "../formulas/formulas.js";
import { rejectMismatch } from "../formulas/mismatch.js";
import { type Checker, localMeaning, type Meaning } from "../formulas/scope.js";

/** What an argument's name means before the argument is chosen. */
const NOT_YET: Meaning = {
  read(at) {
    const hint =
      'An argument\'s keys see only the earlier arguments. To narrow its choices, write from: "[x for x in L if TEST]".';
    return reject("unknown-name", at, `${quote(spanText(at))} is not chosen yet`, hint);
  },
};

/** What an argument's name means in its own `say`. */
const REFUSED: Meaning = {
  read(at) {
    const message = `${quote(spanText(at))} has no value here, as this is said when what was typed is none of its choices`;
    const hint = "Leave it out of the message. To name it, widen the choices and add a 'refuse' entry.";
    return reject("unknown-name", at, message, hint);
  },
};

function checkListable({ problems }: Context, { key, type, bounds }: Parameter): void {
  if (["entity", "enum", "bool"].includes(type.is)) return;
  if (type.is === "int" && bounds && Number.isFinite(bounds.max - bounds.min)) return;
  const message = type.is === "int" ? "a command's int needs a min and a max" : `a command cannot take ${aType(type)}`;
  const hint =
    "So that its moves can be listed, give its choices with 'from', or take a kind, an enum, bool, or { type: int, min: 1, max: 6 }.";
  problems.add({ code: "bad-definition", at: key, message, hint, missing: "from" });
}

/** Whether an item of `from` can be the argument. A wider kind will do, as play skips the items of other kinds. */
function canBe(item: Type, wanted: Type): boolean {
  return fits(item, wanted) || (item.is === "entity" && wanted.is === "entity" && unify(item, wanted) === item);
}

function checkFrom(checker: Checker, written: SourceText, type: Type): Expression {
  const isFlatList = isList(type) && type.of.is !== "list";
  const syntax = syntaxOf(written);
  const kind = isFlatList ? type.of : type;
  if (kind.is === "entity" && written.text === kind.name && !checker.scope.find(kind.name)) {
    const hint = rewrite(syntax.at, kind.table.name);
    reject("wrong-type", syntax.at, `${quote(kind.name)} is a kind, and not a list`, hint);
  }
  const from = checker.check(syntax, isFlatList ? type : listOf(type));
  forbidSideEffects([from], "'from'");
  const item = itemType(from);
  if (canBe(item, type) || (isFlatList && canBe(item, type.of))) return from;
  const message = `this is ${aType(from.type)}, so it has no choices for ${aType(type)}`;
  return rejectMismatch([[from, type]], from.at, message);
}

function fixedCount(count: Expression | undefined): number | undefined {
  if (count?.is === "negative" && count.operand.is === "literal") return -Number(count.operand.value);
  return count?.is === "literal" ? Number(count.value) : undefined;
}

/** Rejects an `at_least` and an `at_most` that are literal numbers, and that no list can meet. */
function checkCounts(atLeast: Expression | undefined, atMost: Expression | undefined): void {
  for (const count of [atLeast, atMost]) {
    if (count && (fixedCount(count) ?? 0) < 0) reject("out-of-bounds", count.at, "a count of items cannot be below 0");
  }
  const [least, most] = [atLeast ? fixedCount(atLeast) : 1, fixedCount(atMost)];
  if (!atMost || least === undefined || most === undefined || least <= most) return;
  const hint = atLeast ? undefined : "To allow an empty list, write 'at_least: 0'.";
  reject("out-of-bounds", atMost.at, `'at_most' is ${most}, below 'at_least', which is ${least}`, hint);
}

/** Checks one argument. `checker` sees the arguments before it. */
function checkArgument(
  context: Context,
  checker: Checker,
  declaration: ParameterDeclaration,
  parameter: Parameter,
  isLast: boolean,
): Parameter {
  const { key, type } = parameter;
  const misplaced = (at: SourceText, message: string, hint?: string): void =>
    context.problems.error("bad-definition", at, message, hint);
  const { from: written, atLeast, atMost } = declaration;
  if (!written) checkListable(context, parameter);
  const from = written && context.attempt(written, () => checkText(written, (text) => checkFrom(checker, text, type)));
  const isSome = isList(type) && (!from || canBe(itemType(from), type.of));
  if (isSome && from && !isLast) {
    const hint = "Move it to the end. A command takes only one list.";
    misplaced(key, `${quote(key.text)} is a list, so it must be the last argument`, hint);
  }
  for (const at of isSome ? [] : [atLeast ?? [], atMost ?? []].flat()) {
    const hint = "For a number, write 'min' and 'max'.";
    misplaced(at, "'at_least' and 'at_most' count the items of a list argument", hint);
  }
  if (declaration.test && type.is !== "entity") {
    const hint = "To narrow its choices, write the test in 'from', or add a 'refuse' entry.";
    misplaced(declaration.test, "only an argument of a kind can have an 'if', as it is none when that is false", hint);
  }
  const count = (formula: SourceText | undefined): Expression | undefined =>
    checkQuery(context, checker, formula, INT, "a count");
  const some = isSome ? { atLeast: count(atLeast), atMost: count(atMost) } : undefined;
  if (some) context.problems.attempt(() => checkCounts(some.atLeast, some.atMost));
  const isUnchosen = checker.scope.find(key.text) === NOT_YET;
  const messageChecker = isUnchosen ? checker.with(new Map([[key.text, REFUSED]])) : checker;
  return {
    ...parameter,
    from,
    test: checkQuery(context, checker, declaration.test, BOOL, "an argument's 'if'"),
    say: declaration.say && checkMessage(context, messageChecker, declaration.say),
    some,
  };
}

export function checkCommandTakes(
  context: Context,
  checker: Checker,
  takes: readonly ParameterDeclaration[],
): Parameter[] {
  const parameters = readTakes(context, takes);
  const earlier = new Map<string, Meaning>();
  const unknown = new Map(
    takes.flatMap(({ key }) => (checker.scope.find(key.text) ? [] : [[key.text, NOT_YET] as const])),
  );
  return parameters.map((parameter, i) => {
    const inner = checker.with(unknown).with(earlier);
    const checked = checkArgument(context, inner, takes[i], parameter, i === takes.length - 1);
    earlier.set(checked.name, localMeaning(checked));
    return checked;
  });
}
