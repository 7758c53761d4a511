/** Runs the `yaml` library's parser within our limits, and tests whether an edit that a hint offers would parse. */
import { Composer, type CST, type Document, isScalar, Lexer, Parser, visit } from "yaml";
import { type Hint, replacing } from "../../problems/advice.js";
import { LIMITS } from "../../problems/limits.js";
import { lineWith, type Place, textAt, trimmed } from "../../problems/place.js";
import { type SourceText, writeIt } from "../../problems/source-text.js";
import { SCALAR_TAGS } from "./tags.js";

/** The first thing that stops a text from being read as one YAML document. */
export interface YamlError {
  readonly code: string;
  readonly offset: number;
}

/** Splits a text into tokens. It stops at the first limit that is passed, before the stack or the heap runs out. */
export function tokensOf(text: string, deepest: number, offset = 0): { tokens: CST.Token[]; error?: YamlError } {
  const parser = new Parser();
  parser.offset = offset;
  const tokens: CST.Token[] = [];
  let error: YamlError | undefined;
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    const top = parser.stack.at(-1);
    if (parser.stack.length > deepest + 3) error = { code: "TOO_DEEP", offset: parser.offset - 1 };
    else if (top?.type === "flow-collection" && top.items.length > LIMITS.length + 1 && top.start.source === "[")
      error = { code: "TOO_LONG", offset: top.offset };
    if (error) break;
  }
  return { tokens: [...tokens, ...parser.end()], error };
}

/** Parses a text, with every scalar left as text. It gives either the document or the first error. */
export function parseYaml(text: string, deepest: number): { document?: Document; error?: YamlError } {
  const { tokens, error } = tokensOf(text, deepest);
  if (error) return { error };
  // The library's own check for repeated keys takes quadratic time.
  const composer = new Composer({
    schema: "failsafe",
    customTags: SCALAR_TAGS,
    resolveKnownTags: false,
    uniqueKeys: false,
    merge: false,
  });
  const documents = [...composer.compose(tokens, true, text.length)];
  const [document, second] = documents.filter(
    (one, i) => i === 0 || /[^-.\s]/.test(text.slice(one.range[0], one.range[1])),
  );
  const errors: YamlError[] = [...document.errors, ...document.warnings].map(({ code, pos }) => ({
    code,
    offset: pos[0],
  }));
  if (second) errors.push({ code: "MULTIPLE_DOCS", offset: second.range[0] });
  if (/(^|[\s[{,])[!*&]/.test(text)) errors.push(...misusedIndicators(document));
  return errors.length > 0 ? { error: errors.reduce((a, b) => (b.offset < a.offset ? b : a)) } : { document };
}

/** A file of more characters than this is not parsed again just to test a hint. */
const MOST_REPARSED = 20_000;

/** Whether a line would parse with `replacement` in a place, either by itself or within its file. */
export function parsesWith(at: Place, replacement: string): boolean {
  // The anchors that the line repeats are on other lines.
  const line = lineWith(at, replacement).replace(/(?<=[\s[{,])\*[\w-]+(?= *([,\]}]|$))/g, "alias");
  if (!parseYaml(line, LIMITS.nesting).error) return true;
  const { text } = at.source;
  return (
    text.length <= MOST_REPARSED &&
    !parseYaml(text.slice(0, at.start) + replacement + text.slice(at.end), LIMITS.nesting).error
  );
}

/** Advice that shows the mended line, if YAML can read that. */
export function offerLine(at: Place, replacement: string, advice?: string, label?: string): Hint {
  if (parsesWith(at, replacement)) return replacing(at, replacement, writeIt(lineWith(at, replacement), advice), label);
  return "Write one 'key: value' or '- item' on each line, and put unusual text in quotes.";
}

/** A node, or any other place in a file. */
type NodeOrPlace = Place & Partial<Pick<SourceText, "style">>;

/** Advice to put other YAML in a place. It has no edit in a CSV file, or if that would lose a comment or not be read. */
export function replacingYaml(at: NodeOrPlace, text: string, words: string): Hint {
  const isSafe = at.style !== "literal" && !/\s#/.test(textAt(at)) && parsesWith(at, text);
  return isSafe ? replacing(at, text, words) : words;
}

/** Like `replacingYaml`, for the value of a key. A value on the lines under its key moves up beside it. */
export function replacingValue(value: NodeOrPlace, text: string, words: string): Hint {
  const { source, start, end } = trimmed(value);
  const before = source.text.slice(Math.max(0, start - 400), start);
  const gap = /(^|\n)[^#\n]*:$/.test(before.trimEnd()) ? before.length - before.trimEnd().length : 0;
  return replacingYaml({ ...value, start: start - gap, end }, gap && /^\S/.test(text) ? ` ${text}` : text, words);
}

/** Finds what YAML accepts as a tag, an alias or an anchor, but was meant as text: `! x`, `*x*` and `say: &c`. */
function misusedIndicators(document: Document): YamlError[] {
  const errors: YamlError[] = [];
  const anchors = new Set<string>();
  const idle = new Map<string, number>();
  visit(document, {
    Pair(_, { key, value }) {
      const said = isScalar(key) && key.value === "say" && isScalar(value) && value.type === "PLAIN";
      if (said && value.anchor) idle.set(value.anchor, value.range?.[0] ?? 0);
    },
    Alias(_, { source, range }) {
      idle.delete(source);
      if (!anchors.has(source)) errors.push({ code: "BAD_ALIAS", offset: range?.[0] ?? 0 });
    },
    Value(_, node) {
      const { anchor, tag, range } = node;
      if (anchor) anchors.add(anchor);
      if (tag === "!") errors.push({ code: "TAG_RESOLVE_FAILED", offset: range?.[0] ?? 0 });
    },
  });
  return [...errors, ...[...idle.values()].map((offset) => ({ code: "IDLE_ANCHOR", offset }))];
}
