/** Syntax tree to typed terms. A formula's first problem ends its check, so one mistake gives one message. */
import { nearest, suggest } from "../problems/suggest.js";
import { quote } from "../problems/words.js";
import { rewrite, spanText } from "../problems/written.js";
import { textAdvice } from "../syntax/habits.js";
import { type Name, reject, type Syntax, type SyntaxOf, spanning } from "../syntax/syntax.js";
import { entityAt, itemAt } from "./access.js";
import { arithmetic, foldLeft, negative } from "./arithmetic.js";
import { read } from "./code.js";
import { convert } from "./convert.js";
import { checkPieces, template } from "./format.js";
import type { Cell } from "./layout.js";
import { readValue, whatInstead } from "./literals.js";
import { compare, conditional, connect, not } from "./logic.js";
import { checkLoop, collect, itemType } from "./loops.js";
import type { Meaning, Scope, World } from "./scope.js";
import { cellTerm, kept, literal, operation, remembered, type Term } from "./term.js";
import { aType, BOOL, INT, listOf, NO_ENTITY, NONE, NOTHING, NUMBER, TEXT, type Type, unify } from "./types.js";

const OTHER_WORDS = new Map([
  ["null", "none"],
  ["nil", "none"],
  ["yes", "true"],
  ["no", "false"],
  ["this", "self"],
]);

/** Whether a formula's type waits on its surroundings: `'red'` is a text, or a word of the enum expected of it. */
function adapts(syntax: Syntax): boolean {
  if (syntax.is === "list") return syntax.items.every(adapts);
  if (syntax.is === "comprehension") return adapts(syntax.item);
  if (syntax.is === "call")
    return syntax.callee.is === "name" && syntax.callee.name === "choice" && syntax.args.every(adapts);
  return syntax.is === "conditional" ? adapts(syntax.yes) && adapts(syntax.no) : syntax.is === "text";
}

function itemsOf(type: Type | undefined): Type | undefined {
  return type?.is === "list" ? type.of : undefined;
}

export class Checker {
  constructor(
    readonly world: World,
    readonly scope: Scope,
  ) {}

  with(cells: readonly Cell[]): Checker {
    return new Checker(this.world, this.scope.with(cells));
  }

  /** Checks a formula that must be of a type. */
  expect(syntax: Syntax, type: Type): Term {
    return convert(this.check(syntax, type), type);
  }

  /** `expected` only guides text literals. The result may be of any type. */
  check(syntax: Syntax, expected?: Type): Term {
    const { at } = syntax;
    switch (syntax.is) {
      case "number":
        return literal(syntax.whole ? INT : NUMBER, at, syntax.value);
      case "bool":
        return literal(BOOL, at, syntax.value);
      case "none":
        return literal(NONE, at, NO_ENTITY);
      case "text":
        return this.text(syntax, expected);
      case "template":
        return template(checkPieces(this, syntax), at);
      case "name":
      case "member":
        return this.readName(syntax, expected);
      case "call":
        return this.call(syntax, expected);
      case "index":
        return this.index(syntax, expected);
      case "list": {
        const [type, items] = this.alike(syntax.items, itemsOf(expected));
        return operation(
          listOf(type),
          at,
          items.map(kept),
          (...codes) =>
            (f) =>
              codes.map((code) => read(f, code)),
        );
      }
      case "comprehension":
        return collect(this, checkLoop(this, { ...syntax, bare: true }, itemsOf(expected)), at);
      case "not":
        return not(this.expect(syntax.operand, BOOL), at);
      case "positive":
        return this.expect(syntax.operand, NUMBER);
      case "negative":
        return negative(this.expect(syntax.operand, NUMBER), at);
      case "and":
      case "or":
        return connect(
          syntax.is,
          syntax.operands.map((operand) => this.expect(operand, BOOL)),
          at,
        );
      case "conditional": {
        const [type, [yes, no]] = this.alike([syntax.yes, syntax.no], expected);
        return conditional(type, this.expect(syntax.test, BOOL), yes, no, at);
      }
      case "arithmetic":
        return this.arithmetic(syntax, expected);
      case "comparison":
        return this.comparison(syntax);
    }
  }

  /** What a name, or `x.name`, means here. */
  meaning(syntax: SyntaxOf<"name" | "member">, use: keyof Meaning, expected?: Type): Meaning {
    if (syntax.is === "name") {
      const { name } = syntax;
      return this.scope.find(name, use === "call") ?? this.scope.find(name) ?? this.unknown(syntax, use, expected);
    }
    const of = this.check(syntax.of);
    if (of.type.is === "entity") return this.world.member(of, of.type, syntax.member);
    const { name, at } = syntax.member;
    const measures = ["length", "size", "count", "len"].includes(name);
    const hint = measures ? rewrite(syntax.at, `len(${spanText(of.at)})`) : undefined;
    return reject("wrong-type", at, `${spanText(of.at)} is ${aType(of.type)}, which has no ${quote(name)}`, hint);
  }

  private unknown({ name, at }: Name, use: keyof Meaning, expected: Type | undefined): never {
    const names = this.scope.names(use);
    const word = OTHER_WORDS.get(name) ?? nearest(name, ["true", "false", "none"], 0);
    const near = nearest(name, names);
    const unquoted = expected?.is === "enum" ? readValue(name, expected) !== undefined : expected === TEXT && !near;
    const hint = unquoted
      ? (textAdvice(at.written) ?? rewrite(at, `'${name}'`, "A word or a text needs quotes:"))
      : ((word && rewrite(at, word)) ??
        this.world.elsewhere(name) ??
        (near ? undefined : textAdvice(at.written)) ??
        suggest(name, names));
    const message = use === "call" ? `there is no function or rule ${quote(name)}` : `there is no ${quote(name)} here`;
    return reject("unknown-name", at, message, hint, name);
  }

  private readName(syntax: SyntaxOf<"name" | "member">, expected: Type | undefined): Term {
    const { at } = syntax;
    const term = this.meaning(syntax, "read", expected).read?.(at);
    const name = spanText(at);
    return term ?? reject("wrong-arguments", at, `${quote(name)} must be called`, `Give its arguments: ${name}(...).`);
  }

  private call({ callee, args, at }: SyntaxOf<"call">, expected: Type | undefined): Term {
    const name = spanText(callee.at);
    const meaning = callee.is === "name" || callee.is === "member" ? this.meaning(callee, "call") : {};
    const term = meaning.call?.({ name, at, args, checker: this, expected });
    const hint = term || args.length > 0 ? undefined : rewrite(at, name, "Read it without brackets:");
    return term ?? reject("wrong-arguments", callee.at, `${quote(name)} takes no arguments, and is not called`, hint);
  }

  private text({ value, at }: SyntaxOf<"text">, expected: Type | undefined): Term {
    if (expected?.is !== "enum") return literal(TEXT, at, value);
    const word = readValue(value, expected);
    if (word !== undefined) return literal(expected, at, word);
    return reject("unknown-name", at, `${quote(value)} is not ${aType(expected)}`, whatInstead(value, expected), value);
  }

  private index({ of, key, at }: SyntaxOf<"index">, expected: Type | undefined): Term {
    const list = this.check(of, expected && listOf(expected));
    const type = itemType(list);
    if (!list.table) return itemAt(type, list, this.expect(key, INT), at);
    const term = this.check(key);
    if (list.table.numbered || term.type.is !== "int") {
      return entityAt(type, list.table, convert(term, list.table.numbered ? INT : TEXT), at);
    }
    const hint = `For one by its place in the table, write [x for x in ${list.table.name}][${spanText(key.at)}].`;
    return reject("wrong-type", key.at, `[] on the table ${list.table.name} takes a name, not a number`, hint);
  }

  /** Checks formulas that must be of one type. Text literals go last, to take the type of the others. */
  private alike(all: readonly Syntax[], expected: Type | undefined): [Type, Term[]] {
    const terms: Term[] = [];
    let type = NOTHING;
    for (const waiting of [false, true]) {
      all.forEach((syntax, i) => {
        if (adapts(syntax) !== waiting) return;
        terms[i] = this.check(syntax, type === NOTHING ? expected : type);
        const message = `this is ${aType(terms[i].type)}, but it must be of one type with ${aType(type)} beside it`;
        type = unify(type, terms[i].type) ?? reject("wrong-type", syntax.at, message);
      });
    }
    return [type, terms];
  }

  private arithmetic({ first, links }: SyntaxOf<"arithmetic" | "comparison">, expected: Type | undefined): Term {
    const waits = first.is === "list" && adapts(first) && !adapts(links[0].operand);
    const second = waits ? this.check(links[0].operand) : undefined;
    const list = second?.type ?? (expected?.is === "list" ? expected : undefined);
    return foldLeft(this.world.layout, this.check(first, list), links, (left, link) => {
      const guide = left.type.is === "list" ? left.type : undefined;
      const right = (link === links[0] && second) || this.check(link.operand, guide);
      return arithmetic(link.operator, left, right, spanning(first.at, right.at));
    });
  }

  /** `a < b < c` is `a < b and b < c`, with `b` worked out once. */
  private comparison({ first, links, at }: SyntaxOf<"arithmetic" | "comparison">): Term {
    let carried: Term | undefined;
    const tests = links.map(({ operator, at: symbol, operand }, i) => {
      if (operator.startsWith("is") && operand.is !== "none") {
        reject("formula-syntax", symbol, "'is' goes only with none", rewrite(symbol, operator === "is" ? "==" : "!="));
      }
      const within = operator.endsWith("in");
      const early = !carried && adapts(first) && !adapts(operand) ? this.check(operand) : undefined;
      const left = carried ?? this.check(first, within ? itemsOf(early?.type) : early?.type);
      let right = early ?? this.check(operand, within ? listOf(left.type) : left.type);
      if (i < links.length - 1) {
        const cell = this.world.layout.cell("", right.type);
        carried = { ...cellTerm(cell, right.at), shown: false };
        right = remembered(right, cell);
      }
      return compare(operator, left, right, spanning(left.at, right.at));
    });
    return tests.length === 1 ? tests[0] : connect("and", tests, at);
  }
}
