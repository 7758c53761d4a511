/**
 * A recursive-descent parser for formulas. Each method reads one level of Python's precedence, the loosest first.
 *
 * It is our own because the expression libraries that were tried were too slow, kept no positions, read a misspelt
 * field as false, or had a syntax that unquoted YAML breaks.
 */
import { LIMITS } from "../problems/limits.js";
import { rewrite, type SourceText, whole } from "../problems/source-text.js";
import { grouped, quote } from "../problems/words.js";
import { rejectNamedArgument, rejectToken } from "./error-hints.js";
import {
  type Clause,
  type Link,
  type Pattern,
  reject,
  type StatementSyntax,
  type Syntax,
  type SyntaxOf,
} from "./syntax.js";
import { type ReadInsert, readPieces } from "./template.js";
import { TokenStream } from "./token-stream.js";
import type { Token } from "./tokens.js";

const COMPARISONS = ["==", "!=", "<", "<=", ">", ">=", "in", "not", "is"];
const ASSIGNMENTS = ["=", "+=", "-=", "*=", "//="];

export function parseFormula(written: SourceText): Syntax {
  const parser = new Parser(written);
  return parser.finish(parser.formula());
}

export function parseStatement(written: SourceText): StatementSyntax {
  const parser = new Parser(written);
  const target = parser.formula();
  const operator = parser.accept(...ASSIGNMENTS);
  const change = operator && { operator: operator.text, at: operator, operand: parser.formula() };
  return parser.finish({ at: whole(written), target, change });
}

/** Reads `x in L`, the head of a loop. */
export function parseLoopHead(written: SourceText): Clause {
  const parser = new Parser(written);
  return parser.finish(parser.loopHead());
}

/** Reads a message: text with formulas between braces. */
export function parseMessage(written: SourceText): SyntaxOf<"template"> {
  if (written.text.length > LIMITS.length) {
    reject("limit", whole(written), `this text is over the limit of ${grouped(LIMITS.length)} characters`);
  }
  const { pieces } = readPieces(written, 0, undefined, insertReader(written, -1));
  return { is: "template", at: whole(written), pieces };
}

function insertReader(written: SourceText, depth: number): ReadInsert {
  return (start) => {
    const parser = new Parser(written, start, depth);
    const value = parser.formula();
    const { token } = parser;
    if (token.text !== "}" && token.text !== ":") rejectToken(token, "an operator or '}'");
    return { value, stop: token.start };
  };
}

class Parser extends TokenStream {
  formula(): Syntax {
    return this.nested(() => {
      const yes = this.logic("or");
      if (!this.accept("if")) return yes;
      const test = this.logic("or");
      this.expect("else");
      const no = this.formula();
      return { is: "conditional", at: this.since(yes.at), test, yes, no };
    });
  }

  clause(): Clause {
    const pattern = this.pattern();
    this.expect("in");
    const source = this.logic("or");
    const filters: Syntax[] = [];
    while (this.accept("if")) filters.push(this.logic("or"));
    return { pattern, source, filters };
  }

  private pattern(): Pattern {
    const { token } = this;
    const parts: Pattern[] = [];
    do {
      const opener = this.accept("(", "[");
      parts.push(opener ? this.nested(() => this.pattern()) : this.name());
      if (opener) this.close(opener, opener.text === "(" ? ")" : "]");
    } while (this.accept(","));
    return parts.length === 1 ? parts[0] : { at: this.since(token), parts };
  }

  /** As in Python, a loop's list may be `a if test else b`, where a comprehension's needs brackets. */
  loopHead(): Clause {
    const clause = this.clause();
    const { pattern, source: yes, filters } = clause;
    if (filters.length !== 1 || !this.accept("else")) return clause;
    const no = this.formula();
    return { pattern, source: { is: "conditional", at: this.since(yes.at), test: filters[0], yes, no }, filters: [] };
  }

  private logic(is: "and" | "or"): Syntax {
    const operands: Syntax[] = [];
    do operands.push(is === "or" ? this.logic("and") : this.negation());
    while (this.accept(is));
    return operands.length === 1 ? operands[0] : { is, at: this.since(operands[0].at), operands };
  }

  private negation(): Syntax {
    const not = this.accept("not");
    if (!not) return this.chain("comparison", COMPARISONS, () => this.sum());
    const operand = this.nested(() => this.negation());
    return { is: "not", at: this.since(not), operand };
  }

  private sum(): Syntax {
    return this.chain("arithmetic", ["+", "-"], () =>
      this.chain("arithmetic", ["*", "/", "//", "%"], () => this.sign()),
    );
  }

  /** Reads operands that are joined by operators of one precedence, such as `a + b - c`. */
  private chain(is: "comparison" | "arithmetic", operators: string[], operand: () => Syntax): Syntax {
    const first = operand();
    const links: Link[] = [];
    for (let token = this.accept(...operators); token; token = this.accept(...operators)) {
      let operator = token.text;
      if (operator === "not") operator = `not ${this.expect("in").text}`;
      else if (operator === "is" && this.accept("not")) operator = "is not";
      links.push({ operator, at: this.since(token), operand: operand() });
    }
    return links.length === 0 ? first : { is, at: this.since(first.at), first, links };
  }

  private sign(): Syntax {
    const sign = this.accept("-", "+");
    if (!sign) return this.suffixes(this.atom());
    const operand = this.nested(() => this.sign());
    return { is: sign.text === "-" ? "negative" : "positive", at: this.since(sign), operand };
  }

  private suffixes(of: Syntax): Syntax {
    const opener = this.accept(".", "[", "(");
    if (!opener) return of;
    let result: Syntax;
    if (opener.text === ".") {
      const member = this.name();
      result = { is: "member", at: this.since(of.at), of, member };
    } else if (opener.text === "[") result = this.subscript(of, opener);
    else {
      const args = this.items(opener, ")", true);
      result = { is: "call", at: this.since(of.at), callee: of, args };
    }
    return this.nested(() => this.suffixes(result));
  }

  /** Reads `of[key]`, or the slice `of[from:to]`, in which either end may be left out. */
  private subscript(of: Syntax, opener: Token): Syntax {
    const from = this.sees(":") ? undefined : this.formula();
    const isSlice = this.accept(":") !== undefined;
    const to = isSlice && !this.sees("]", ":") && this.token.is !== "end" ? this.formula() : undefined;
    if (this.sees(":"))
      reject("formula-syntax", this.token, "a slice has no step", "To turn a list round, write reversed(L).");
    this.close(opener, "]");
    const at = this.since(of.at);
    return from && !isSlice ? { is: "index", at, of, key: from } : { is: "slice", at, of, from, to };
  }

  private atom(): Syntax {
    const at = this.token;
    if (at.is === "quote") return this.quoted();
    if (at.is === "name") return { is: "name", ...this.name() };
    if (at.is === "number") return this.number();
    if (this.accept("true", "True", "false", "False")) return { is: "bool", at, value: /^t/i.test(at.text) };
    if (this.accept("none", "None")) return { is: "none", at };
    if (!this.accept("[", "(")) rejectToken(at, "a value");
    const items = this.items(at, at.text === "[" ? "]" : ")");
    const [first] = items;
    if (first?.is === "comprehension" && first.bare) return { ...first, at: this.since(at), bare: false };
    if (at.text === "[") return { is: "list", at: this.since(at), items };
    if (items.length === 1) return { ...first, at: this.since(at) };
    const hint = rewrite(this.since(at), `[${this.written.text.slice(at.end, this.last.start)}]`);
    return reject("formula-syntax", this.since(at), "a list goes in square brackets", hint);
  }

  private number(): Syntax {
    const at = this.advance();
    const value = Number(at.text.replaceAll("_", ""));
    const isWhole = !/[.eE]/.test(at.text);
    if (isWhole ? !Number.isSafeInteger(value) : !Number.isFinite(value)) {
      reject("limit", at, `${quote(at.text)} is too large: whole numbers must stay below 2^53`);
    }
    return { is: "number", at, value, whole: isWhole };
  }

  private quoted(): Syntax {
    const opener = this.token;
    const inserts = opener.text.startsWith("f") ? insertReader(this.written, this.depth) : undefined;
    const { pieces, end } = readPieces(this.written, opener.end, opener.text.at(-1), inserts);
    this.token = { ...opener, end };
    const at = this.advance();
    return inserts ? { is: "template", at, pieces } : { is: "text", at, value: pieces.join("") };
  }

  /** Reads what stands between brackets, which is formulas with commas between them, or one comprehension. */
  private items(opener: Token, closer: string, isCall = false): Syntax[] {
    const items: Syntax[] = [];
    while (this.token.text !== closer && this.token.is !== "end") {
      const item = this.formula();
      if (isCall && item.is === "name" && this.sees("=")) rejectNamedArgument(item.at, this.token);
      if (items.length === 0 && this.sees("for")) {
        items.push(this.comprehension(item));
        if (this.sees(",")) {
          const hint = rewrite(items[0].at, `[${this.written.text.slice(item.at.start, this.last.end)}]`);
          reject("formula-syntax", items[0].at, "a comprehension beside other arguments needs brackets", hint);
        }
      } else items.push(item);
      if (!this.accept(",")) break;
    }
    this.close(opener, closer);
    return items;
  }

  private comprehension(item: Syntax): Syntax {
    const { depth } = this;
    const clauses: Clause[] = [];
    while (this.accept("for")) {
      clauses.push(this.nested(() => this.clause()));
      this.depth++;
    }
    this.depth = depth;
    return { is: "comprehension", at: this.since(item.at), item, clauses, bare: true };
  }
}
