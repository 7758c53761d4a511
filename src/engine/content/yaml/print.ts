/** Writes nodes as YAML, for `check --print` and for saves. Reading the result gives the same game. */

import { Document, Pair, Scalar, YAMLMap, YAMLSeq } from "yaml";
import type { SourceText } from "../../problems/source-text.js";
import { printable } from "../../problems/words.js";
import { escapedForYaml } from "../../problems/yaml-quoting.js";
import { isListChange, SIGNED_ITEM } from "../merge/list-change.js";
import { ambiguousIn, inferType, shorthandAt } from "../merge/shorthands.js";
import { entriesOf, type Node, type Path } from "../nodes.js";

/**
 * Gives the comment for the value at a path, if it has one. It goes after the value, or above one that takes several
 * lines.
 */
export type Remark = (node: Node, path: Path) => string | undefined;

/** Matches the texts that YAML would read as something else if they had no quotes. */
const NEEDS_QUOTES = /^(null|Null|NULL|~|<<|)$|[^\S ]|[\u0080-\u009f\ufeff]/;

function isQuoted({ style }: SourceText): boolean {
  return style !== "plain" && style !== "literal";
}

function yamlText(text: string, quoted = false): Scalar {
  const node = new Scalar(text);
  if (quoted || NEEDS_QUOTES.test(text) || printable(text) !== text) node.type = "QUOTE_DOUBLE";
  return node;
}

/** Text from a flag or a cell is printed without quotes. */
function asPrinted(node: Node): Node {
  if (node.is === "list") return { ...node, items: node.items.map(asPrinted) };
  return node.is === "scalar" && node.style === "literal" ? { ...node, style: "plain" } : node;
}

/** Gives the short form of a map if it has one, such as `5` for a variable's `{ type: int, start: 5 }`. */
function shortened(node: Node, path: Path): Node {
  const entries = entriesOf<Node>(node);
  const short = entries.find(({ key }) => key.text === shorthandAt(path))?.value;
  // Without its `start`, a map's words would be read as the keys of the variable.
  if (short?.is === "map" && !isListChange(short)) return node;
  const start = path[0] === "state" && short ? asPrinted(short) : undefined;
  const implies = (other: Node): boolean =>
    other.is === "scalar" && other.text === inferType(start) && !ambiguousIn(start);
  return short && entries.every(({ key, value }) => value === short || (key.text === "type" && implies(value)))
    ? short
    : node;
}

function convert(
  long: Node,
  path: Path,
  remark: Remark | undefined,
  hasShortLists: boolean,
): Scalar | YAMLMap | YAMLSeq {
  const node = shortened(long, path);
  const comment = remark?.(node, path);
  if (node.is === "null" || node.is === "scalar") {
    const quoted = node.is === "scalar" && ((path.includes("state") && isQuoted(node)) || SIGNED_ITEM.test(node.text));
    const text = node.is === "null" ? new Scalar("null") : yamlText(node.text, quoted);
    return Object.assign(text, { comment });
  }
  const collection = node.is === "list" ? new YAMLSeq() : new YAMLMap();
  const values = (
    node.is === "list" ? node.items.map((value) => ({ key: undefined, value })) : entriesOf<Node>(node)
  ).map(({ key: name, value }, i) => {
    const converted = convert(value, [...path, name?.text ?? String(i)], remark, hasShortLists);
    (collection.items as unknown[]).push(
      name ? new Pair(yamlText(name.text, path[0] !== "data" && isQuoted(name)), converted) : converted,
    );
    return converted;
  });
  const isSmall = /^(data|enums|after|takes|fields|mods)$/;
  const inline =
    (hasShortLists && node.is === "list") ||
    (path.length > 1 && path.some((step) => isSmall.test(step)) && path.at(-1) !== "fields");
  collection.flow =
    values.length === 0 || (inline && values.every((value) => value instanceof Scalar && !value.comment));
  collection[collection.flow ? "comment" : "commentBefore"] = comment;
  return collection;
}

/** With `hasShortLists`, every list of plain values takes one line. */
export function toYaml(node: Node, remark?: Remark, hasShortLists = false): string {
  const document = new Document(undefined, { schema: "failsafe" });
  document.contents = convert(node, [], remark, hasShortLists);
  const text = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true, blockQuote: false });
  return escapedForYaml(text);
}
