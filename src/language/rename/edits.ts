/** Writes a new name in place of each mention, with the quotes that a formula, a command, YAML or CSV needs there. */
import { addTo } from "../../engine/problems/groups.js";
import { isPlain, placeOf } from "../../engine/problems/source-text.js";
import { doubleQuoted } from "../../engine/problems/yaml-quoting.js";
import { escaped, type Mention, type Site } from "./mentions.js";

export interface Edit {
  readonly from: number;
  readonly to: number;
  readonly insert: string;
}

/** The edits must be in order. */
export function withEdits(text: string, edits: readonly Edit[]): string {
  const parts = edits.map(({ from, insert }, i) => text.slice(edits[i - 1]?.to ?? 0, from) + insert);
  return parts.join("") + text.slice(edits.at(-1)?.to ?? 0);
}

function spelling({ written: { text }, start, end, reading, term }: Mention, name: string): string {
  const isCapitalised = text[start] !== term.name[0] && text[start] === term.name[0].toUpperCase();
  if (reading.within === "heading" && isCapitalised) return name[0].toUpperCase() + name.slice(1);
  if (reading.within !== "command" || /["']/.test(text[start - 1] ?? "")) return escaped(name, reading);
  // The last argument takes the rest of the line, and a list's item runs to its comma.
  const isBounded = /^(#\d+)?\s*(,|$)/.test(text.slice(end));
  return name.includes(",") || (name.includes(" ") && !isBounded) ? `"${name}"` : name;
}

function editsIn({ written, separator }: Site, mentions: readonly Mention[], name: string): Edit[] {
  const { source, start, end, style } = written;
  const inner = mentions.map((one) => ({ from: one.start, to: one.end, insert: spelling(one, name) }));
  const inPlace = (encode: (text: string) => string): Edit[] =>
    mentions.map((one, i) => ({ from: placeOf(one).start, to: placeOf(one).end, insert: encode(inner[i].insert) }));
  const text = withEdits(written.text, inner);
  if (separator !== undefined) {
    const doubled = (part: string): string => part.replaceAll('"', '""');
    if (source.text[start - 1] === '"') return inPlace(doubled);
    const needsQuotes = name.includes(separator) || name.includes('"');
    return needsQuotes ? [{ from: start, to: end, insert: `"${doubled(text)}"` }] : inPlace(String);
  }
  if (style === "single") return inPlace((part) => part.replaceAll("'", "''"));
  if (style === "double") return inPlace((part) => doubleQuoted(part).slice(1, -1));
  // The forgiving parser does not say whether a value is inside { } or [ ], so a name that would break there is quoted.
  const isSafe = style === "block" || isPlain(text, { ...written, isInFlow: /[,[\]{}]/.test(name) });
  return isSafe ? inPlace(String) : [{ from: start, to: end, insert: doubleQuoted(text) }];
}

/** The edits to each file, in order. */
export function editsFor(mentions: readonly Mention[], name: string): Map<string, Edit[]> {
  const bySite = new Map<Site, Mention[]>();
  for (const mention of mentions) addTo(bySite, mention.site, mention);
  const byFile = new Map<string, Edit[]>();
  for (const [site, some] of bySite) {
    for (const edit of editsIn(site, some, name)) addTo(byFile, site.written.source.file, edit);
  }
  for (const edits of byFile.values()) edits.sort((a, b) => a.from - b.from);
  return byFile;
}
