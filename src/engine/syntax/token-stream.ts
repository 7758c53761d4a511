/** The parser's place in a formula: it takes one token at a time, within the limits on length and depth. */
import { LIMITS } from "../problems/limits.js";
import { type SourceText, type Span, whole } from "../problems/source-text.js";
import { grouped } from "../problems/words.js";
import { rejectToken } from "./error-hints.js";
import { type Name, reject, spanning } from "./syntax.js";
import { type Token, tokenAt } from "./tokens.js";

export class TokenStream {
  token: Token;
  protected last: Span;

  constructor(
    protected readonly written: SourceText,
    private readonly start = 0,
    protected depth = -1,
  ) {
    this.token = tokenAt(written, start);
    this.last = this.token;
  }

  finish<T>(result: T): T {
    if (this.token.is !== "end") rejectToken(this.token, "an operator or the end");
    return result;
  }

  accept(...symbols: string[]): Token | undefined {
    return this.sees(...symbols) ? this.advance() : undefined;
  }

  protected sees(...symbols: string[]): boolean {
    return this.token.is === "symbol" && symbols.includes(this.token.text);
  }

  protected close(opener: Token, closer: string): void {
    if (this.token.is === "end") {
      reject("formula-syntax", opener, `this '${opener.text}' is never closed`, `Add the missing '${closer}'.`);
    }
    this.expect(closer);
  }

  protected name(): Name {
    if (this.token.is !== "name") rejectToken(this.token, "a name");
    const at = this.advance();
    return { at, name: at.text };
  }

  protected expect(symbol: string): Token {
    return this.accept(symbol) ?? rejectToken(this.token, `'${symbol}'`);
  }

  protected advance(): Token {
    const { token } = this;
    if (token.end - this.start > LIMITS.formulaLength) {
      const message = `this formula is over the limit of ${grouped(LIMITS.formulaLength)} characters`;
      reject("limit", whole(this.written), message, "Split it into rules.");
    }
    this.last = token;
    this.token = tokenAt(this.written, token.end);
    return token;
  }

  protected nested<T>(read: () => T): T {
    if (++this.depth > LIMITS.formulaDepth) {
      const message = `this formula is nested past the depth limit of ${LIMITS.formulaDepth}`;
      reject("limit", this.token, message, "Split it into rules.");
    }
    const result = read();
    this.depth--;
    return result;
  }

  /** The span from the start of `from` to the end of the last token that was read. */
  protected since(from: Span): Span {
    return spanning(from, this.last);
  }
}
