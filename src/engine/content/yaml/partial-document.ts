/**
 * The forgiving parser. It reads what it can of a YAML file that has errors, such as one that is being typed, and
 * reports nothing. `readYaml` is the strict one, which gives up at a syntax error.
 */
import { Composer, type Document, isAlias, isMap, isScalar, type ParsedNode, type Scalar as YamlScalar } from "yaml";
import { LIMITS } from "../../problems/limits.js";
import { LruCache } from "../../problems/lru-cache.js";
import { type Place, type Source, startOf, textAt } from "../../problems/place.js";
import { type Entry, entriesOf, list, type Mapping, mapping, type Node, type Scalar, scalar } from "../nodes.js";
import { tokensOf } from "./parse.js";
import { NULL, STYLES } from "./read-yaml.js";

/** The keys and list indexes that lead to a value, such as `["actions", "dig", "do", 0]`. */
export type YamlPath = ReadonlyArray<string | number>;

/** A key or a plain value. A key's path leads to the map that holds it, and a value's path to the value itself. */
export interface Leaf {
  readonly scalar: Scalar;
  readonly keyPath: YamlPath;
  readonly isKey: boolean;
}

export interface PartialDocument {
  readonly root: Mapping;
  /** The keys and plain values, in the order of the text. */
  readonly leaves: readonly Leaf[];
  /** The top-level keys, each with the lines under it, that have syntax errors. */
  readonly brokenSections: readonly Place[];
}

/**
 * This is added after the text. With no quote after it, an unclosed quote would take in all the lines below, whatever
 * their indents.
 */
const LAST_QUOTES = `\n#'"`;

function compose({ source, start, end }: Place): Document.Parsed {
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false, resolveKnownTags: false });
  const { tokens } = tokensOf(source.text.slice(start, end) + LAST_QUOTES, LIMITS.nesting + 1, start);
  const [document] = composer.compose(tokens, true, end);
  return document;
}

/** Each top-level key is parsed by itself, so that a stray bracket in `actions` does not hide the `data` below it. */
function sectionsOf(place: Place): Place[] {
  const text = textAt(place);
  // A file that is all one { } map, as JSON is, has no sections.
  if (/^\{/m.test(text.split(/^\w/m, 1)[0])) return [place];
  const starts = [place.start, ...[...text.matchAll(/\n(?=\w+ *:)/g)].map(({ index }) => place.start + index + 1)];
  return starts.map((start, i) => ({ source: place.source, start, end: starts[i + 1] ?? place.end }));
}

/** An edit changes one file, so the others need not be parsed again. The key is the file's path. */
const parsed = new LruCache<PartialDocument>(2000);

export function partialDocumentOf(source: Source): PartialDocument {
  const known = parsed.get(source.file);
  return known?.root.source.text === source.text ? known : parsed.set(source.file, parsePartial(source));
}

/**
 * Like `partialDocumentOf`, with no cache. It reads no further than the limit of a file's size: only a save can be
 * longer, and that names its game and mods in its first lines.
 */
export function parsePartial(source: Source, from = 0, to: number = LIMITS.fileBytes): PartialDocument {
  const leaves: Leaf[] = [];
  const anchors = new Map<string, ParsedNode>();
  let repeated = 0;

  const scalarOf = ({ range: [start, stop], source: text, type }: YamlScalar.Parsed): Scalar => {
    const [style, end] = [STYLES[type ?? ""] ?? "block", Math.min(stop, source.text.length)];
    // The parser takes the last character of an unclosed text for its quote.
    const isUnclosed = (style === "single" || style === "double") && source.text[end - 1] !== source.text[start];
    return scalar({ source, start, end }, (isUnclosed ? text + source.text[end - 1] : text).normalize("NFC"), style);
  };

  /** Splits a key that spans lines. YAML joins a line that has no colon yet to the key below it. */
  const keysOf = (key: Scalar): Scalar[] => {
    const raw = source.text.slice(key.start, key.end);
    if (key.style !== "plain" || !raw.includes("\n")) return [key];
    return [...raw.matchAll(/\S.*/g)].map(({ 0: line, index }) =>
      scalar({ source, start: key.start + index, end: key.start + index + line.length }, line, "plain"),
    );
  };

  const read = (yaml: ParsedNode | null | undefined, keyPath: YamlPath, isRepeat: boolean): Node | undefined => {
    if (!yaml || keyPath.length > LIMITS.nesting || (isRepeat && ++repeated > LIMITS.length)) return undefined;
    if (isAlias(yaml)) return read(anchors.get(yaml.source), keyPath, true);
    if (yaml.anchor && !isRepeat) anchors.set(yaml.anchor, yaml);
    const at = { source, start: yaml.range[0], end: yaml.range[1] };
    if (isScalar(yaml)) {
      const value = scalarOf(yaml);
      if (value.style === "plain" && value.text === "") return undefined;
      if (value.style === "plain" && NULL.test(value.text)) return { ...at, is: "null" };
      if (!isRepeat) leaves.push({ scalar: value, keyPath, isKey: false });
      return value;
    }
    if (!isMap(yaml))
      return list(
        at,
        yaml.items.flatMap((item, i) => read(item, [...keyPath, i], isRepeat) ?? []),
      );
    const entries = yaml.items.flatMap((pair): Entry[] => {
      const keys = isScalar(pair.key) ? keysOf(scalarOf(pair.key)) : [];
      const key = keys.at(-1);
      if (!key) return [];
      if (!isRepeat) leaves.push(...keys.map((one) => ({ scalar: one, keyPath, isKey: true })));
      const value = read(pair.value, [...keyPath, key.text], isRepeat);
      if (key.text !== "<<") return value ? [{ key, value }] : [];
      const parents = value?.is === "list" ? value.items : [value];
      return parents.flatMap((parent) => entriesOf<Node>(parent)).filter((entry) => !yaml.has(entry.key.text));
    });
    return mapping(at, entries);
  };

  const sections = sectionsOf({ source, start: from, end: Math.min(to, source.text.length) });
  const documents = sections.map(compose);
  const top: YamlPath = [];
  const maps = documents.map(({ contents }) => read(contents, top, false)).filter((node) => node?.is === "map");
  const root = mapping(
    maps[0] ?? startOf(source),
    maps.flatMap((map) => entriesOf<Node>(map)),
  );
  return { root, leaves, brokenSections: sections.filter((_, i) => documents[i].errors.length > 0) };
}
