/** Checks comprehensions, and the lists that functions such as `sum` go through. */
import {
  type Binding,
  type Expression,
  type ExpressionOf,
  type Local,
  type LoopClause,
  loopNames,
  readLocal,
} from "../../model/expression.js";
import { aType, BOOL, INT, isList, listOf, type Type } from "../../model/types.js";
import { spanText } from "../../problems/source-text.js";
import { counted } from "../../problems/words.js";
import { type Clause, type Pattern, reject, type Syntax, spanning } from "../../syntax/syntax.js";
import { itemType } from "./convert.js";
import type { Checker } from "./scope.js";

type Loop = Pick<ExpressionOf<"loop">, "clauses" | "item">;

export const ENUMERATE = "for i, x in enumerate(list), or enumerate(list, start)";
export const ZIP = "for a, b in zip(list, list)";

/** Matches the names in a loop's head with what the loop goes through. */
class LoopHead {
  /** The first is always a list to go through. */
  readonly bindings: Binding[] = [];

  constructor(private readonly checker: Checker) {}

  bind(pattern: Pattern, syntax: Syntax): void {
    const name = syntax.is === "call" && syntax.callee.is === "name" ? syntax.callee.name : "";
    if (syntax.is !== "call" || !this.checker.scope.find(name, true)?.isLoopHead) {
      const source = this.checker.check(syntax);
      const local = this.local(pattern, itemType(source));
      this.bindings.push({ is: "zipped", local, source });
      this.unpack(pattern, local);
      return;
    }
    const { args, at } = syntax;
    const isZip = name === "zip";
    const usage = `Write ${isZip ? ZIP : ENUMERATE}.`;
    if (isZip ? args.length < 2 : args.length < 1 || args.length > 2)
      reject("wrong-arguments", at, `${name}() cannot take ${counted(args.length, "argument")}`, usage);
    const parts = "parts" in pattern ? pattern.parts : [pattern];
    const needed = isZip ? args.length : 2;
    if (parts.length !== needed) {
      const message = `this ${name}() gives ${needed} values at each turn, so it needs ${needed} names, not ${parts.length}`;
      reject("wrong-arguments", pattern.at, message, usage);
    }
    if (isZip) for (const [i, part] of parts.entries()) this.bind(part, args[i]);
    else this.enumerate(parts, args);
  }

  private enumerate([count, item]: readonly Pattern[], [list, start]: readonly Syntax[]): void {
    this.bind(item, list);
    const local = this.local(count, INT);
    this.bindings.push({ is: "counted", local, source: start && this.checker.expect(start, INT) });
    this.unpack(count, local);
  }

  private local(pattern: Pattern, type: Type): Local {
    if ("parts" in pattern) return this.checker.environment.local("", type);
    const { name, at } = pattern;
    if (["self", "it"].includes(name)) reject("bad-name", at, `'${name}' is a reserved word`, "Choose another name.");
    return this.checker.environment.local(name, type, at);
  }

  private unpack(pattern: Pattern, list: Local): void {
    if (!("parts" in pattern)) return;
    const { type } = list;
    const { at } = pattern;
    if (!isList(type) && type.is !== "nothing") {
      const message = `only a list can be unpacked into ${spanText(at)}, and each item here is ${aType(type)}`;
      reject(
        "wrong-type",
        at,
        message,
        "To number the items, write enumerate(L). For two lists in step, write zip(L, M).",
      );
    }
    const parts = pattern.parts.map((part) => this.local(part, type.is === "list" ? type.of : type));
    this.bindings.push({ is: "unpacked", list, parts, at });
    for (const [i, part] of pattern.parts.entries()) this.unpack(part, parts[i]);
  }
}

/** Checks one `for x in L if C`. It gives the clause, and a checker that sees `x`. */
export function checkClause(checker: Checker, { pattern, source: syntax, filters }: Clause): [LoopClause, Checker] {
  const head = new LoopHead(checker);
  head.bind(pattern, syntax);
  const [{ local, source }, ...bindings] = head.bindings as [Binding & { is: "zipped" }, ...Binding[]];
  const clause = { local, source, bindings };
  const inner = checker.with(loopNames(clause));
  const operands = filters.map((filter) => inner.expect(filter, BOOL));
  const filter: Expression | undefined =
    operands.length > 1
      ? { is: "and", type: BOOL, at: spanning(operands[0].at, operands[operands.length - 1].at), operands }
      : operands[0];
  return [{ ...clause, filter }, inner];
}

/** Checks a function's argument as a loop. A plain list `L` is treated as `x for x in L`. */
export function checkLoop(checker: Checker, syntax: Syntax, expected?: Type): Loop {
  if (syntax.is !== "comprehension" || !syntax.bare) {
    const source = checker.check(syntax, expected && listOf(expected));
    const local = checker.environment.local("", itemType(source));
    return { clauses: [{ local, source }], item: readLocal(local, syntax.at, true) };
  }
  let inner = checker;
  const clauses = syntax.clauses.map((written) => {
    const [clause, next] = checkClause(inner, written);
    inner = next;
    return clause;
  });
  return { clauses, item: inner.check(syntax.item, expected) };
}
