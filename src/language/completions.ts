/**
 * Completion. It inserts a marker at the cursor, parses the file, and lists what could stand where the marker lands.
 */
import { textLiteral } from "../engine/check/formulas/name-advice.js";
import type { FileRole } from "../engine/content/links.js";
import { type Leaf, parsePartial } from "../engine/content/yaml/partial-document.js";
import { fold } from "../engine/problems/words.js";
import { quoteIfNeeded } from "../engine/problems/yaml-quoting.js";
import { choicesAt } from "./choices.js";
import { MARKER, OpenFile } from "./open-file.js";
import { grammarAt } from "./shapes.js";
import type { Choices, OfferKind, Term } from "./terms.js";

export interface Offer {
  label: string;
  /** What to write, if that is not the label. */
  insert?: string;
  kind: OfferKind;
  /** A type or a signature. */
  detail?: string;
  info?: string;
}

/** The editor filters the offers by what is typed from `from` on. The best come first. */
export interface Completions {
  from: number;
  offers: Offer[];
}

/** Escapes a name for the place where it is inserted, first for the formula and then for YAML. */
function spelt(
  { name, kind }: Term,
  { scalar, keyPath, isKey }: Leaf,
  role: FileRole,
  { start, quote }: Choices,
): string {
  const text = quote ? textLiteral(name, quote).slice(1, -1) : name;
  if (scalar.style === "single") return text.replaceAll("'", "''");
  if (scalar.style === "double") return JSON.stringify(text).slice(1, -1);
  const isAlone = scalar.style === "plain" && start === 0 && (isKey || !grammarAt(role, keyPath));
  return isAlone && ["row", "word", "file"].includes(kind) ? quoteIfNeeded(text) : text;
}

function offerOf({ name, kind, type, about }: Term, insert: string): Offer {
  return { label: name, insert: insert === name ? undefined : insert, kind, detail: type, info: about || undefined };
}

/** Completes with `tail` inserted after the marker. If that has a colon, only keys are looked for. */
function completeWith(
  { request, role, document: saved }: OpenFile,
  offset: number,
  tail: string,
): Completions | undefined {
  const { text, file: path } = saved.root.source;
  const source = { file: path, text: text.slice(0, offset) + MARKER + tail + text.slice(offset) };
  const document = parsePartial(source);
  const leaf = document.leaves.find(({ scalar }) => scalar.text.includes(MARKER));
  if (!leaf || (tail.includes(":") && !leaf.isKey)) return undefined;
  const file = new OpenFile(request, document, grammarAt(role, leaf.keyPath) ? undefined : leaf.scalar);
  const index = leaf.scalar.text.indexOf(MARKER);
  const choices = choicesAt(file, leaf, index);
  if (!choices) return undefined;
  const beside = document.leaves.filter(({ keyPath, isKey }) => leaf.isKey && isKey && keyPath === leaf.keyPath);
  const seen = new Set(beside.map(({ scalar }) => fold(scalar.text)));
  const isPath = leaf.keyPath.at(-1) === "overrides";
  const needsColon = leaf.isKey && leaf.scalar.style === "plain" && !/^[^\n,{}]*?:(\s|$)/.test(text.slice(offset));
  const offers = choices.terms.flatMap((term) => {
    const name = leaf.isKey ? fold(term.name) : term.name;
    if (seen.has(name) || `${term.name}${term.about}`.includes(MARKER)) return [];
    // Among a game's own files, only a table or an enum may be given again.
    const isTaken = leaf.isKey && file.role === "game" && leaf.keyPath.length === 1 && term.definition;
    if (isTaken && !["data", "enums", "overrides"].includes(String(leaf.keyPath[0]))) return [];
    seen.add(name);
    const after = !needsColon ? "" : isPath && term.kind !== "field" ? "." : ": ";
    return [offerOf(term, spelt(term, leaf, role, choices) + after)];
  });
  return offers.length > 0 ? { from: offset - (index - choices.start), offers } : undefined;
}

export function completionsIn(file: OpenFile, offset: number): Completions | undefined {
  const { text } = file.document.root.source;
  if (!(offset >= 0 && offset <= text.length)) return undefined;
  const before = text.slice(text.lastIndexOf("\n", offset - 1) + 1, offset);
  const isLineEnd = /^[ \t]*(\n|$)/.test(text.slice(offset));
  const asTyped = completeWith(file, offset, "");
  // A word alone on its line may be a value, or a key that has no colon yet.
  const mayBeKey = isLineEnd && /^ *(- +)*[^:#'"{[(=]*$/.test(before);
  const asKey = mayBeKey ? completeWith(file, offset, ": 0") : undefined;
  if (!asTyped || asKey?.from !== asTyped.from) return asTyped ?? asKey;
  const labels = new Set(asKey.offers.map(({ label }) => label));
  return { from: asKey.from, offers: [...asKey.offers, ...asTyped.offers.filter(({ label }) => !labels.has(label))] };
}
