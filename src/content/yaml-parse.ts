import { Composer, type CST, type Document, Lexer, Parser, visit } from "yaml";

/** The first thing that stops a text from being read as one YAML document. */
export interface Stumble {
  readonly code: string;
  readonly offset: number;
}

/** Parses with every scalar left as text. Nesting is checked on the way, before it can exhaust the stack. */
export function parseYaml(text: string, deepest: number): { document?: Document; stumble?: Stumble } {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (parser.stack.length > deepest + 3) return { stumble: { code: "TOO_DEEP", offset: parser.offset - 1 } };
  }
  tokens.push(...parser.end());
  // The library's own check for repeated keys takes quadratic time.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false, merge: false });
  const documents = [...composer.compose(tokens, true, text.length)];
  const [document, second] = documents.filter(
    (one, i) => i === 0 || /[^-.\s]/.test(text.slice(one.range[0], one.range[1])),
  );
  const stumbles: Stumble[] = [...document.errors, ...document.warnings].map(({ code, pos }) => ({
    code,
    offset: pos[0],
  }));
  if (second) stumbles.push({ code: "MULTIPLE_DOCS", offset: second.range[0] });
  if (/(^|[\s[{,])[!*]/.test(text)) stumbles.push(...strayMarks(document));
  return stumbles.length > 0 ? { stumble: stumbles.reduce((a, b) => (b.offset < a.offset ? b : a)) } : { document };
}

/** The parser lets `! x` and `*x*` pass, but their authors mean them as text. */
function strayMarks(document: Document): Stumble[] {
  const stumbles: Stumble[] = [];
  const anchors = new Set<string>();
  visit(document, {
    Alias(_, { source, range }) {
      if (!anchors.has(source)) stumbles.push({ code: "BAD_ALIAS", offset: range?.[0] ?? 0 });
    },
    Value(_, { anchor, tag, range }) {
      if (anchor) anchors.add(anchor);
      if (tag === "!") stumbles.push({ code: "TAG_RESOLVE_FAILED", offset: range?.[0] ?? 0 });
    },
  });
  return stumbles;
}
