/** Puts the answers of `src/language` into the protocol's forms. */
import { resolve } from "node:path";
import {
  type CompletionItem,
  CompletionItemKind,
  type DocumentSymbol,
  type Hover,
  type Location,
  type Position,
  type SemanticTokens,
  SemanticTokensBuilder,
  SymbolKind,
} from "vscode-languageserver";
import { peekDocument } from "../engine/content/links.js";
import { entriesOf, type Node } from "../engine/content/nodes.js";
import { printable } from "../engine/problems/words.js";
import { isYaml } from "../engine/project/files.js";
import { completionsAt, highlightsOf, nameAt } from "../language/assist.js";
import type { TokenKind } from "../language/lexemes.js";
import type { OfferKind } from "../language/terms.js";
import type { EditorText } from "./editor-text.js";
import type { Files } from "./files.js";
import { type Home, homeOf } from "./home.js";

/** The file that a request is about. */
export interface Asked {
  readonly files: Files;
  readonly home: Home;
  readonly text: EditorText;
}

export function askedOf(files: Files, uri: string): Asked | undefined {
  const home = homeOf(files, uri);
  return home && { files, home, text: files.textOf(resolve(home.root, home.file)) };
}

export function textIn({ files, home }: Asked, file: string): EditorText {
  return files.textOf(resolve(home.root, file));
}

export function locationOf(asked: Asked, { file, from, to }: { file: string; from: number; to: number }): Location {
  const text = textIn(asked, file);
  return { uri: text.uri, range: text.rangeOf(from, to) };
}

const ITEM_KINDS: Readonly<Record<OfferKind, CompletionItemKind>> = {
  key: CompletionItemKind.Property,
  variable: CompletionItemKind.Variable,
  field: CompletionItemKind.Field,
  rule: CompletionItemKind.Method,
  function: CompletionItemKind.Function,
  routine: CompletionItemKind.Function,
  table: CompletionItemKind.Struct,
  row: CompletionItemKind.Value,
  word: CompletionItemKind.EnumMember,
  kind: CompletionItemKind.Class,
  local: CompletionItemKind.Variable,
  keyword: CompletionItemKind.Keyword,
  command: CompletionItemKind.Event,
  file: CompletionItemKind.File,
};

export function completions({ home, text }: Asked, position: Position): CompletionItem[] {
  const offset = text.offsetAt(position);
  const { from = offset, offers = [] } = completionsAt(home, offset) ?? {};
  const range = text.rangeOf(from, offset);
  if (from > offset || range.start.line !== range.end.line) return [];
  return offers.map(({ label, insert = label, kind, detail, info }, i) => ({
    label,
    kind: ITEM_KINDS[kind],
    detail,
    documentation: info,
    sortText: String(i).padStart(6, "0"),
    textEdit: { range, newText: insert },
  }));
}

/** A hover is plain text, so that a game's words are never taken for Markdown. */
export function hover({ home, text }: Asked, position: Position): Hover | undefined {
  const found = nameAt(home, text.offsetAt(position));
  if (!found) return undefined;
  const { name, type, what, about, from, to } = found;
  const lines = [type ? `${name}${type.startsWith("(") ? "" : ": "}${type}` : name, what, about];
  return {
    contents: { kind: "plaintext", value: printable(lines.filter(Boolean).join("\n")) },
    range: text.rangeOf(from, to),
  };
}

export function definition(asked: Asked, position: Position): Location | undefined {
  const place = nameAt(asked.home, asked.text.offsetAt(position))?.definition;
  return place && asked.home.reader.kindOf(place.file) ? locationOf(asked, place) : undefined;
}

const TOKEN_TYPES: Readonly<Record<TokenKind, string>> = {
  name: "variable",
  field: "property",
  call: "function",
  keyword: "keyword",
  number: "number",
  string: "string",
  operator: "operator",
  brace: "macro",
};

export const LEGEND = { tokenTypes: Object.values(TOKEN_TYPES), tokenModifiers: [] };

export function semanticTokens({ home, text }: Asked): SemanticTokens {
  const builder = new SemanticTokensBuilder();
  for (const { from, to, kind } of highlightsOf(home)) {
    // A token may not span lines.
    for (const { 0: part, index } of text.source.text.slice(from, to).matchAll(/[^\n]+/g)) {
      const { start, end } = text.rangeOf(from + index, from + index + part.length);
      builder.push(
        start.line,
        start.character,
        end.character - start.character,
        LEGEND.tokenTypes.indexOf(TOKEN_TYPES[kind]),
        0,
      );
    }
  }
  return builder.build();
}

/** The outline has the sections, their entries, and what kinds and tables hold: their members and their rows. */
export function outline({ home, text }: Asked): DocumentSymbol[] {
  const depths: Readonly<Record<string, number>> = { kinds: 4, data: 3 };
  const symbolsIn = (node: Node, path: readonly string[]): DocumentSymbol[] =>
    entriesOf<Node>(node)
      .filter(({ key }) => key.text.trim() !== "")
      .map(({ key, value }) => ({
        name: printable(key.text),
        kind: path.length === 0 ? SymbolKind.Namespace : value.is === "map" ? SymbolKind.Object : SymbolKind.Property,
        range: text.rangeOf(key.start, Math.max(key.end, value.end)),
        selectionRange: text.rangeOf(key.start, key.end),
        children: path.length + 1 < (depths[path[0]] ?? 2) ? symbolsIn(value, [...path, key.text]) : [],
      }));
  return isYaml(home.file) ? symbolsIn(peekDocument(home.reader, home.file).root, []) : [];
}
