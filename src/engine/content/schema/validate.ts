/**
 * Checks a file against its JSON schema, and drops the entries that are wrong, so that the rest can still be checked.
 */

import { addTo } from "../../problems/groups.js";
import { textAt } from "../../problems/place.js";
import type { Problems } from "../../problems/problems.js";
import { readNumber } from "../../syntax/scalars.js";
import { type Mapping, mapping, mapValues, type Node, nodeAt, type Path } from "../nodes.js";
import type { Parsed } from "../yaml/read-yaml.js";
import { explain, keyMeant, pathOf } from "./errors.js";
import * as validators from "./validators.js";

/** A node as an editor's YAML parser would see it, except that a number in quotes is still a number. */
function toJson(node: Node): unknown {
  if (node.is === "null") return null;
  if (node.is === "list") return node.items.map(toJson);
  if (node.is === "map") {
    const object: Record<string, unknown> = Object.create(null);
    for (const [key, { value }] of node.entries) object[key] = toJson(value);
    return object;
  }
  return node.style === "plain" && /^(true|false)$/i.test(node.text)
    ? /^t/i.test(node.text)
    : (readNumber(node.text) ?? node.text);
}

function suppressNamesIn(node: Node, problems: Problems): void {
  problems.suppressMissing(node.is === "scalar" ? node.text : textAt(node));
}

/** Drops the entry or row that each path leads into. */
function setAside(node: Node, paths: readonly Path[], problems: Problems, depth = 0): Node {
  if (paths.length === 0 || (node.is !== "map" && node.is !== "list")) return node;
  const byKey = new Map<string, Path[]>();
  for (const path of paths) addTo(byKey, path[depth], path);
  const prune = (key: string, value: Node): Node | undefined => {
    const inside = byKey.get(key) ?? [];
    const whole = inside.some((path) => depth + 1 >= Math.min(path.length, path[0] === "data" ? 3 : 2));
    if (!whole) return setAside(value, inside, problems, depth + 1);
    problems.suppressMissing(node.is === "list" ? String(Number(key) + 1) : key);
    suppressNamesIn(value, problems);
    return undefined;
  };
  if (node.is === "map") return mapValues<Node>(node, (value, key) => prune(key.text, value));
  return { ...node, items: node.items.flatMap((item, i) => prune(String(i), item) ?? []) };
}

/**
 * Whether an entry follows a blank key. It was then probably meant to be indented under that key, which is reported
 * already.
 */
function followsBlank(root: Node, path: Path): boolean {
  const siblings = nodeAt(root, path.slice(0, -1));
  if (siblings?.is !== "map" || siblings.entries.size > 100) return false;
  const entries = [...siblings.entries.values()];
  const blank = entries.findIndex(({ key, value }) => value.start === key.start);
  return blank >= 0 && blank < entries.findIndex(({ key }) => key.text === path.at(-1));
}

/** Gives the valid part of a file, which is all of it if no problem was reported. */
export function validate(schema: keyof typeof validators, { root, errorPaths }: Parsed, problems: Problems): Mapping {
  const nothing = (): Mapping => {
    suppressNamesIn(root, problems);
    return mapping(root, []);
  };
  if (errorPaths.some((path) => path.length === 0)) return nothing();
  const trusted = setAside(root, errorPaths, problems);
  // biome-ignore lint/performance/noDynamicNamespaceImportAccess: the command line loads each on first use
  const check = validators[schema];
  if (check(toJson(trusted))) return trusted as Mapping;
  const errors = check.errors ?? [];
  // A misspelt key is also a missing one, but that is not a second mistake.
  const misspelt = new Set(errors.filter((e) => e.keyword === "additionalProperties").map((e) => e.instancePath));
  const paths = errors.map((error) => pathOf(error).concat(error.params.additionalProperty ?? []));
  errors.forEach((error, i) => {
    const follows = error.keyword === "required" ? misspelt.has(error.instancePath) : followsBlank(root, paths[i]);
    if (!follows) problems.add(explain(error, trusted));
    const isSection = error.keyword === "additionalProperties" && error.instancePath === "";
    if (isSection) problems.suppressMissing(keyMeant(error, trusted) ?? "");
  });
  if (trusted.is !== "map") return nothing();
  return setAside(
    trusted,
    paths.filter((path) => path.length > 0),
    problems,
  ) as Mapping;
}
