/** What to offer at the cursor. */
import { flowItem } from "../../content/print.js";
import { fold } from "../../problems/words.js";
import { choicesAt } from "./choices.js";
import { OpenFile } from "./open-file.js";
import { MARKER, outlineOf, type Site } from "./outline.js";
import { type FileRole, grammarAt } from "./shapes.js";
import { type Choices, escaped, type OfferKind, type Term } from "./terms.js";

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

/** A name as it must be written here, for a formula and then for YAML to read it back. */
function spelt(
  { name, kind }: Term,
  { scalar, route, isKey }: Site,
  role: FileRole,
  { start, quote }: Choices,
): string {
  const text = quote ? escaped(name, quote) : name;
  if (scalar.style === "single") return text.replaceAll("'", "''");
  if (scalar.style === "double") return JSON.stringify(text).slice(1, -1);
  const isAlone = scalar.style === "plain" && start === 0 && (isKey || !grammarAt(role, route));
  return isAlone && (kind === "row" || kind === "word") ? flowItem(text) : text;
}

function offerOf({ name, kind, type, about }: Term, insert: string): Offer {
  return {
    label: name,
    ...(insert === name ? {} : { insert }),
    kind,
    ...(type ? { detail: type } : {}),
    ...(about ? { info: about } : {}),
  };
}

/** `tail` goes after the marker. With a colon in it, only keys are looked for. */
function completeWith(
  { request, role, outline: saved }: OpenFile,
  offset: number,
  tail: string,
): Completions | undefined {
  const { text, file: path } = saved.root.source;
  const source = { file: path, text: text.slice(0, offset) + MARKER + tail + text.slice(offset) };
  const outline = outlineOf(source);
  const site = outline.sites.find(({ scalar }) => scalar.text.includes(MARKER));
  if (!site || (tail.includes(":") && !site.isKey)) return undefined;
  const file = new OpenFile(request, outline, grammarAt(role, site.route) ? undefined : site.scalar);
  const index = site.scalar.text.indexOf(MARKER);
  const choices = choicesAt(file, site, index);
  if (!choices) return undefined;
  const beside = outline.sites.filter(({ route, isKey }) => site.isKey && isKey && route === site.route);
  const seen = new Set(beside.map(({ scalar }) => fold(scalar.text)));
  const isPath = site.route.at(-1) === "overrides";
  const needsColon = site.isKey && site.scalar.style === "plain" && !/^[^\n,{}]*?:(\s|$)/.test(text.slice(offset));
  const offers = choices.terms.flatMap((term) => {
    const name = site.isKey ? fold(term.name) : term.name;
    if (seen.has(name) || `${term.name}${term.about}`.includes(MARKER)) return [];
    // Among a game's own files, only a table or an enum may be given again.
    const isTaken = site.isKey && file.role === "game" && site.route.length === 1 && term.definition;
    if (isTaken && !["data", "enums", "overrides"].includes(String(site.route[0]))) return [];
    seen.add(name);
    const after = !needsColon ? "" : isPath && term.kind !== "field" ? "." : ": ";
    return [offerOf(term, spelt(term, site, role, choices) + after)];
  });
  return offers.length > 0 ? { from: offset - (index - choices.start), offers } : undefined;
}

export function completionsIn(file: OpenFile, offset: number): Completions | undefined {
  const { text } = file.outline.root.source;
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
