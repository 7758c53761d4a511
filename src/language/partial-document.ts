/** What can be made out of a YAML file that is being typed. The loader's own reader gives up at a syntax error. */
import { isAlias, isMap, isScalar, type ParsedNode, parseDocument, type Scalar as YamlScalar } from "yaml";
import {
  type Entry,
  entriesOf,
  list,
  type Mapping,
  mapping,
  type Node,
  type Scalar,
  scalar,
} from "../engine/content/nodes.js";
import { LIMITS } from "../engine/problems/limits.js";
import { type Source, startOf } from "../engine/problems/place.js";

/** Keys are texts, and places in a list are numbers. */
export type YamlPath = ReadonlyArray<string | number>;

/** A key or a plain value. A key's route leads to its map, and a value's to the value itself. */
export interface Leaf {
  readonly scalar: Scalar;
  readonly route: YamlPath;
  readonly isKey: boolean;
}

export interface PartialDocument {
  readonly root: Mapping;
  /** In the order of the text. */
  readonly leaves: readonly Leaf[];
}

/** It is typed at the cursor, so that even a blank is a key or a value that can be asked about. */
export const MARKER = "_cursor_is_here_";

/** With no quote after it, an unclosed text would run to the end of the file, whatever the indents. */
const LAST_QUOTES = `\n#'"`;

const STYLES: Readonly<Record<string, Scalar["style"]>> = {
  PLAIN: "plain",
  QUOTE_SINGLE: "single",
  QUOTE_DOUBLE: "double",
};

export function sketchOf(source: Source): PartialDocument {
  const leaves: Leaf[] = [];
  const anchors = new Map<string, ParsedNode>();
  let repeated = 0;

  const scalarOf = ({ range: [start, stop], source: text, type }: YamlScalar.Parsed): Scalar => {
    const [style, end] = [STYLES[type ?? ""] ?? "block", Math.min(stop, source.text.length)];
    // The parser takes the last character of an unclosed text for its quote.
    const isUnclosed = (style === "single" || style === "double") && source.text[end - 1] !== source.text[start];
    return scalar({ source, start, end }, isUnclosed ? text + source.text[end - 1] : text, style);
  };

  /** A line that has no colon yet runs into the key below it. */
  const keysOf = (key: Scalar): Scalar[] => {
    const written = source.text.slice(key.start, key.end);
    if (key.style !== "plain" || !written.includes("\n")) return [key];
    return [...written.matchAll(/\S.*/g)].map(({ 0: line, index }) =>
      scalar({ source, start: key.start + index, end: key.start + index + line.length }, line, "plain"),
    );
  };

  const read = (yaml: ParsedNode | null | undefined, route: YamlPath, isRepeat: boolean): Node | undefined => {
    if (!yaml || route.length > LIMITS.nesting || (isRepeat && ++repeated > LIMITS.length)) return undefined;
    if (isAlias(yaml)) return read(anchors.get(yaml.source), route, true);
    if (yaml.anchor && !isRepeat) anchors.set(yaml.anchor, yaml);
    const at = { source, start: yaml.range[0], end: yaml.range[1] };
    if (isScalar(yaml)) {
      const value = scalarOf(yaml);
      if (value.style === "plain" && value.text === "") return undefined;
      if (value.style === "plain" && /^(null|Null|NULL|~)$/.test(value.text)) return { ...at, is: "null" };
      if (!isRepeat) leaves.push({ scalar: value, route, isKey: false });
      return value;
    }
    if (!isMap(yaml))
      return list(
        at,
        yaml.items.flatMap((item, i) => read(item, [...route, i], isRepeat) ?? []),
      );
    const entries = yaml.items.flatMap((pair): Entry[] => {
      const keys = isScalar(pair.key) ? keysOf(scalarOf(pair.key)) : [];
      const key = keys.at(-1);
      if (!key) return [];
      if (!isRepeat) leaves.push(...keys.map((one) => ({ scalar: one, route, isKey: true })));
      const value = read(pair.value, [...route, key.text], isRepeat);
      if (key.text !== "<<") return value ? [{ key, value }] : [];
      const parents = value?.is === "list" ? value.items : [value];
      return parents.flatMap((parent) => entriesOf<Node>(parent)).filter((entry) => !yaml.has(entry.key.text));
    });
    return mapping(at, entries);
  };

  const { contents } = parseDocument(source.text + LAST_QUOTES, {
    schema: "failsafe",
    uniqueKeys: false,
    prettyErrors: false,
  });
  const root = read(contents, [], false);
  return { root: root?.is === "map" ? root : mapping(startOf(source), []), leaves };
}
