/**
 * Turns syntax trees into typed expressions. A formula's first error ends its check, so one mistake gives one message.
 */

import {
  type ArithmeticOperator,
  type ArithmeticStep,
  type ComparisonOperator,
  type Expression,
  type ExpressionOf,
  type Local,
  literal,
  type Piece,
  readLocal,
} from "../../model/expression.js";
import {
  aType,
  BOOL,
  INT,
  isList,
  isMap,
  isNumeric,
  listOf,
  NO_ENTITY,
  NONE,
  NOTHING,
  NUMBER,
  type Table,
  TEXT,
  type Type,
  unify,
} from "../../model/types.js";
import { noRow, rowAt } from "../../model/values.js";
import { retyping } from "../../problems/advice.js";
import { rewrite, type Span, spanText } from "../../problems/source-text.js";
import { suggestion } from "../../problems/suggest.js";
import { quote } from "../../problems/words.js";
import { reject, type Syntax, type SyntaxOf, spanning } from "../../syntax/syntax.js";
import { convert, itemType } from "./convert.js";
import { listMethod, textMethod } from "./lists.js";
import { checkTextLiteral } from "./literals.js";
import { checkLoop } from "./loops.js";
import { type MismatchedValue, rejectMismatch } from "./mismatch.js";
import { memberAdvice, rejectUnknown, suggestedText } from "./name-advice.js";
import { checkComparison, checkStep } from "./operators.js";
import { type Checker, type Environment, localMeaning, type Meaning, Scope } from "./scope.js";

/** Whether a formula's type depends on its context. `'red'` is a text, unless an enum is expected there. */
function needsExpectedType(syntax: Syntax): boolean {
  if (syntax.is === "list") return syntax.items.every(needsExpectedType);
  if (syntax.is === "comprehension") return needsExpectedType(syntax.item);
  if (syntax.is === "arithmetic") return isRepeated(syntax) && needsExpectedType(syntax.first);
  if (syntax.is === "call") {
    return syntax.callee.is === "name" && syntax.callee.name === "choice" && syntax.args.every(needsExpectedType);
  }
  return syntax.is === "conditional"
    ? needsExpectedType(syntax.yes) && needsExpectedType(syntax.no)
    : syntax.is === "text";
}

/** Whether a formula repeats a list, as `[a, b] * n` does. */
function isRepeated({ first, links }: SyntaxOf<"arithmetic" | "comparison">): boolean {
  return first.is === "list" && links.every(({ operator }) => operator === "*");
}

const ONLY_ENTITIES_ARE_NONE = "Only an entity can be none. If this is a 'winner', give the tie an ending of its own.";

function itemsOf(type: Type | undefined): Type | undefined {
  return isList(type) ? type.of : undefined;
}

/** Checks `table[key]`. A literal key is looked up now, so that a misspelt one is an error. */
function checkRow(type: Type, table: Table, key: Expression, at: Span): Expression {
  if (key.is !== "literal") return { is: "row", type, at, table, key };
  const name = String(key.value);
  const entity = rowAt(table, name);
  if (entity !== undefined) return literal(type, at, entity);
  const numbers = `[] on a table takes the number, from 1 to ${table.index.size}.`;
  const hint = table.numbered ? numbers : suggestedText(key.at, suggestion(name, table.keys.slice(1)));
  return reject("unknown-name", key.at, noRow(table, name), hint, name);
}

export function checkTemplate(checker: Checker, { pieces, at }: SyntaxOf<"template">): ExpressionOf<"template"> {
  const checked = pieces.map((piece): Piece => {
    if (typeof piece === "string") return piece;
    const value = checker.check(piece.value);
    if (piece.format?.decimals !== undefined && !isNumeric(value.type)) {
      reject("wrong-type", value.at, `only a number has decimals, and this is ${aType(value.type)}`);
    }
    return { value, format: piece.format };
  });
  return { is: "template", type: TEXT, at, pieces: checked };
}

export class ExpressionChecker implements Checker {
  constructor(
    readonly environment: Environment,
    readonly scope: Scope,
  ) {}

  with(names: readonly Local[] | ReadonlyMap<string, Meaning>): Checker {
    const own = "get" in names ? names : new Map(names.map((local) => [local.name, localMeaning(local)]));
    return new ExpressionChecker(this.environment, new Scope(own, this.scope));
  }

  expect(syntax: Syntax, type: Type): Expression {
    return convert(this.check(syntax, type), type);
  }

  check(syntax: Syntax, expected?: Type): Expression {
    this.environment.observe?.(this, syntax, expected);
    const { at } = syntax;
    switch (syntax.is) {
      case "number":
        return literal(syntax.whole ? INT : NUMBER, at, syntax.value);
      case "bool":
        return literal(BOOL, at, syntax.value);
      case "none":
        return literal(NONE, at, NO_ENTITY);
      case "text":
        return checkTextLiteral(syntax, expected);
      case "template":
        return checkTemplate(this, syntax);
      case "name":
      case "member":
        return this.readName(syntax, expected);
      case "call":
        return this.call(syntax, expected);
      case "index":
        return this.index(syntax, expected);
      case "slice":
        return this.slice(syntax, expected);
      case "list": {
        const [type, items] = this.checkSameType(syntax.items, itemsOf(expected));
        return { is: "list", type: listOf(type), at, items };
      }
      case "comprehension": {
        const loop = checkLoop(this, { ...syntax, bare: true }, itemsOf(expected));
        return { is: "loop", fold: "list", type: listOf(loop.item.type), at, ...loop };
      }
      case "not":
        return { is: "not", type: BOOL, at, operand: this.expect(syntax.operand, BOOL) };
      case "positive":
        return this.expect(syntax.operand, NUMBER);
      case "negative": {
        const operand = this.expect(syntax.operand, NUMBER);
        return { is: "negative", type: operand.type, at, operand };
      }
      case "and":
      case "or":
        return { is: syntax.is, type: BOOL, at, operands: syntax.operands.map((one) => this.expect(one, BOOL)) };
      case "conditional": {
        const [type, [yes, no]] = this.checkSameType([syntax.yes, syntax.no], expected);
        return { is: "conditional", type, at, test: this.expect(syntax.test, BOOL), yes, no };
      }
      case "arithmetic":
        return this.arithmetic(syntax, expected);
      case "comparison":
        return this.comparison(syntax);
    }
  }

  meaning(syntax: SyntaxOf<"name" | "member">, use: keyof Meaning, expected?: Type): Meaning {
    if (syntax.is === "name") {
      const { name } = syntax;
      return (
        this.scope.find(name, use === "call") ?? this.scope.find(name) ?? rejectUnknown(this, syntax, use, expected)
      );
    }
    const of = this.check(syntax.of);
    if (of.type.is === "entity") return this.environment.member(of, of.type, syntax.member);
    const { name, at } = syntax.member;
    const method = isList(of.type) ? listMethod(of, name) : of.type === TEXT ? textMethod(of, name) : undefined;
    if (method && use === "call") return method;
    const hint = memberAdvice(of, syntax, use);
    return reject("wrong-type", at, `${spanText(of.at)} is ${aType(of.type)}, which has no ${quote(name)}`, hint);
  }

  private readName(syntax: SyntaxOf<"name" | "member">, expected: Type | undefined): Expression {
    const { at } = syntax;
    const value = this.meaning(syntax, "read", expected).read?.(at);
    if (value) return value;
    const name = spanText(at);
    // A built-in name, such as `roll`, may also be the game's name for a field or a `let` that is out of scope here.
    if (syntax.is === "name" && this.environment.outOfScopeHint(name, at))
      rejectUnknown(this, syntax, "read", expected);
    return reject("wrong-arguments", at, `${quote(name)} must be called`, `Give its arguments: ${name}(...).`);
  }

  private call({ callee, args, at }: SyntaxOf<"call">, expected: Type | undefined): Expression {
    const name = spanText(callee.at);
    const meaning = callee.is === "name" || callee.is === "member" ? this.meaning(callee, "call") : {};
    const value = meaning.call?.({ name, at, args, checker: this, expected });
    if (value) return value;
    const hint = args.length > 0 ? undefined : rewrite(at, name, "Read it without brackets:");
    return reject("wrong-arguments", callee.at, `${quote(name)} takes no arguments, and is not called`, hint);
  }

  private index({ of, key, at }: SyntaxOf<"index">, expected: Type | undefined): Expression {
    const list = this.check(of, expected && listOf(expected));
    if (isMap(list.type)) return { is: "item", type: list.type.of, at, list, index: this.expect(key, list.type.keys) };
    const type = itemType(list);
    if (list.is !== "table") return { is: "item", type, at, list, index: this.expect(key, INT) };
    const { table } = list;
    const value = this.check(key);
    if (table.numbered || value.type !== INT)
      return checkRow(type, table, convert(value, table.numbered ? INT : TEXT), at);
    const item = `[x for x in ${table.name}][${spanText(key.at)}]`;
    const hint = retyping(at, item, `For one by its place in the table, write ${item}.`);
    return reject("wrong-type", key.at, `[] on the table ${table.name} takes a name, not a number`, hint);
  }

  private slice({ of, from, to, at }: SyntaxOf<"slice">, expected: Type | undefined): Expression {
    const list = this.check(of, expected);
    if (list.is === "table") {
      const hint = rewrite(list.at, `[x for x in ${list.table.name}]`, "To slice its rows by their places, write:");
      reject("wrong-type", at, `[] on the table ${list.table.name} takes a key, and not a slice`, hint);
    }
    const type = listOf(itemType(list));
    return { is: "slice", type, at, list, from: from && this.expect(from, INT), to: to && this.expect(to, INT) };
  }

  /** Checks formulas that must be of one type. Text literals go last, to take the type of the others. */
  private checkSameType(all: readonly Syntax[], expected: Type | undefined): [Type, Expression[]] {
    const values: Expression[] = [];
    let type = NOTHING;
    for (const waiting of [false, true]) {
      all.forEach((syntax, i) => {
        if (needsExpectedType(syntax) !== waiting) return;
        values[i] = this.check(syntax, type === NOTHING ? expected : type);
        const message = `this is ${aType(values[i].type)}, but it must be of one type with ${aType(type)} beside it`;
        const hint = type === NONE || values[i].type === NONE ? ONLY_ENTITIES_ARE_NONE : undefined;
        const mismatched = (): MismatchedValue[] =>
          values.flatMap((one, j) => [[one, j === i ? type : values[i].type] as const]);
        type = unify(type, values[i].type) ?? rejectMismatch(mismatched(), syntax.at, message, hint);
      });
    }
    return [type, values];
  }

  private arithmetic({ first, links }: SyntaxOf<"arithmetic" | "comparison">, expected: Type | undefined): Expression {
    const waits =
      (first.is === "list" || first.is === "arithmetic") &&
      needsExpectedType(first) &&
      links[0].operator === "+" &&
      !needsExpectedType(links[0].operand);
    const second = waits ? this.check(links[0].operand) : undefined;
    const list = expected?.is === "list" ? expected : undefined;
    const start = this.check(first, second?.type ?? list);
    let left: Expression | ArithmeticStep = start;
    const steps = links.map((link, i) => {
      const right =
        (i === 0 && second) ||
        this.check(link.operand, left.type.is === "list" ? left.type : link.operator === "*" ? list : undefined);
      left = checkStep(left, link.operator as ArithmeticOperator, right, spanning(first.at, right.at));
      return left;
    });
    return { is: "arithmetic", type: left.type, at: left.at, first: start, steps };
  }

  /** Checks a comparison. `a < b < c` becomes `a < b and b < c`, with `b` worked out once. */
  private comparison({ first, links, at }: SyntaxOf<"arithmetic" | "comparison">): Expression {
    let carried: Expression | undefined;
    const operands = links.map(({ operator: written, at: symbol, operand }, i) => {
      const operator = ({ is: "==", "is not": "!=" }[written] ?? written) as ComparisonOperator;
      if (operator !== written && operand.is !== "none") {
        reject("formula-syntax", symbol, "'is' goes only with none", rewrite(symbol, operator));
      }
      const within = operator.endsWith("in");
      const early =
        !carried && needsExpectedType(first) && !needsExpectedType(operand) ? this.check(operand) : undefined;
      const left = carried ?? this.check(first, within ? itemsOf(early?.type) : early?.type);
      let right = early ?? this.check(operand, within ? listOf(left.type) : left.type);
      if (i < links.length - 1) [right, carried] = remembered(this.environment, right);
      return checkComparison(left, operator, right, spanning(left.at, right.at));
    });
    return operands.length === 1 ? operands[0] : { is: "and", type: BOOL, at, operands };
  }
}

/** Gives two expressions for a value that is needed twice: the first works it out, and the second reads it again. */
export function remembered(environment: Environment, operand: Expression): [Expression, Expression] {
  const { type, at } = operand;
  if (operand.is === "local" || operand.is === "literal") return [operand, operand];
  const local = environment.local("", type);
  return [{ is: "remember", type, at, local, operand }, readLocal(local, at, true)];
}
