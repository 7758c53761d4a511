/** The places where one file names another, found without loading it, and even if it is broken. */

import { ModFinder } from "../../engine/content/mod-order.js";
import { child, entriesOf, type Node, type Scalar, scalar } from "../../engine/content/nodes.js";
import { includedPath } from "../../engine/content/parts.js";
import { flowItem } from "../../engine/content/yaml/quoting.js";
import { readYaml } from "../../engine/content/yaml/read-yaml.js";
import { LIMITS } from "../../engine/problems/limits.js";
import { Problems, unlessInvalid } from "../../engine/problems/problems.js";
import { lookForGame, lookForMod, peekAt } from "../../engine/project/find.js";
import type { Reader } from "../../engine/project/reader.js";

/** `key` is the one that it stands under, and `name` has its place in the text that was given. */
export interface Link {
  readonly key: "game" | "mods" | "requires" | "include" | "data";
  readonly name: Scalar;
}

const TABLE_FILE = /\.(csv|tsv|txt)$/i;
const TABLE_LINE = /(?<=^[^#\n]*: +)(["']?)([^\s#:,{}"'][^\n#:,{}"']*\.(?:csv|tsv|txt))\1(?=[\s,}]|$)/gim;

function parse(text: string): Node | undefined {
  return unlessInvalid(() => readYaml({ file: "", text }, new Problems(), LIMITS.nesting + 1))?.root;
}

/** The lines of one key at the margin. By themselves they are quick to read, and no mistake elsewhere spoils them. */
function blockOf(text: string, key: string): { start: number; text: string } | undefined {
  const start = text.search(new RegExp(`^${key} *:`, "m"));
  if (start < 0 || /^\{/m.test(text.slice(0, start))) return undefined;
  const length = text.slice(start).search(/\n[^\s#\]}-]/);
  return { start, text: text.slice(start, length < 0 ? undefined : start + length + 1) };
}

/** What stands under a key at the top, and how far its places lie from those in `text`. */
function sectionOf(text: string, key: string): { node?: Node; shift: number } {
  if (!new RegExp(`(^ *|[{,"'] *)${key}["']? *:`, "m").test(text)) return { shift: 0 };
  const block = blockOf(text, key);
  const node = block && child(parse(block.text), key);
  return node ? { node, shift: block.start } : { node: child(parse(text), key), shift: 0 };
}

function scalarsIn(nodes: ReadonlyArray<Node | undefined>): Scalar[] {
  return nodes
    .flatMap((node) => (node?.is === "list" ? node.items : (node ?? [])))
    .filter((one) => one.is === "scalar");
}

function tablesIn(data: Node | undefined): Scalar[] {
  const values = entriesOf<Node>(data).map(({ value }) => value);
  return values.filter((value) => value.is === "scalar").filter(({ text }) => TABLE_FILE.test(text));
}

/** Line ends and a BOM as the parser wants them, with every other character where it was. */
function evened(text: string): string {
  return text.replaceAll("\r\n", " \n").replace(/\r|(?<=^\ufeff*)\ufeff/g, "\n");
}

/** The text of a key at the top, such as a title. */
export function peekValue(text: string, key: string): string | undefined {
  const { node } = sectionOf(evened(text.replaceAll("\r\n", "\n")), key);
  return (node?.is === "scalar" && node.text.trim().normalize("NFC")) || undefined;
}

/** Those of a game's file, a mod or a scenario. A save's snapshot has none. */
export function linksIn(saved: string, keys: ReadonlyArray<Link["key"] | "given">): Link[] {
  const text = evened(saved);
  const source = { file: "", text };
  const links = (key: Link["key"], names: readonly Scalar[], shift: number): Link[] =>
    names.map(({ start, end, text: name }) => ({
      key,
      name: scalar({ source, start: start + shift, end: end + shift }, name.normalize("NFC")),
    }));
  return keys.flatMap((key) => {
    if (key === "data" && !/\.(csv|tsv|txt)/i.test(text)) return [];
    if (key === "given" && !/\.(csv|tsv|txt)|requires/i.test(text)) return [];
    const { node, shift } = sectionOf(text, key);
    if (key === "given") {
      const required = links("requires", scalarsIn([child(node, "requires")]), shift);
      return [...required, ...links("data", tablesIn(child(node, "data")), shift)];
    }
    if (key !== "data") return links(key, scalarsIn([node]), shift);
    if (node) return links(key, tablesIn(node), shift);
    // The section cannot be read, but its tables will be wanted once it is mended.
    const block = blockOf(text, key) ?? { start: 0, text: "" };
    const names = [...block.text.matchAll(TABLE_LINE)].map(({ 0: all, 2: name, index }) =>
      scalar({ source, start: index, end: index + all.length }, name),
    );
    return links(key, names, block.start);
  });
}

/** The keys under which each kind of file may name others. */
export const LINK_KEYS = {
  game: ["include", "data"],
  mod: ["requires", "data"],
  scenario: ["game", "mods", "given"],
  text: [],
} as const;

export type Role = keyof typeof LINK_KEYS;

function requiredBy(reader: Reader, file: string, name: Scalar, game: string): string | undefined {
  const asWritten = { ...name, source: { ...name.source, file } };
  return unlessInvalid(() => new ModFinder(reader, game).find(asWritten));
}

/** Where a link in a file of some game leads, if anything is there. */
export function targetOf(reader: Reader, { key, name }: Link, file: string, game: string): string | undefined {
  const from = reader.resolve(file, "..");
  const existing = (kind: "file" | "folder", path: string | undefined): string | undefined =>
    path !== undefined && reader.kindOf(path) === kind ? path : undefined;
  switch (key) {
    case "game":
      return lookForGame(reader, name.text, from);
    case "mods":
      return existing("file", lookForMod(reader, name.text, game, from));
    case "requires":
      return existing("file", requiredBy(reader, file, name, game));
    case "include":
      return existing("folder", includedPath(reader, game, name));
    case "data":
      return existing("file", reader.resolve(file, `../${name.text}`));
  }
}

/** The folder of the game that a scenario names. */
export function gameOfScenario(reader: Reader, file: string): string | undefined {
  const [link] = linksIn(peekAt(reader, file), ["game"]);
  return link && targetOf(reader, link, file, ".");
}

/** A text in which some links have other names, and nothing else is changed. */
export function withLinks(text: string, changes: ReadonlyArray<readonly [Link, string]>): string {
  // By an alias, two links may be written in one place.
  const lastFirst = [...new Map(changes.map((change) => [change[0].name.start, change]))].sort(([a], [b]) => b - a);
  return lastFirst.reduce((changed, [start, [{ name }, path]]) => {
    const end = start + text.slice(start, name.end).trimEnd().length;
    return changed.slice(0, start) + flowItem(path) + changed.slice(end);
  }, text);
}
