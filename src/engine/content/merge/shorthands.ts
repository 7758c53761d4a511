/** Shorthands are written out before merging, so that `gold: 5` in a mod changes only the start. */
import { readBool, readNumber } from "../../syntax/scalars.js";
import {
  implied,
  type Mapping,
  mapping,
  mapValues,
  type Node,
  type Path,
  type Scalar,
  withEntries,
  without,
} from "../nodes.js";

/** The keys by which a mod changes a list. */
export const CHANGE_KEYS = ["add", "remove"];

/** Where a shorthand may stand, with `*` for any name, and the key that it is short for. */
const SHORTHANDS: ReadonlyArray<readonly [Path, string]> = [
  [["state", "*"], "start"],
  [["rules", "*"], "value"],
  [["kinds", "*", "fields", "*"], "type"],
  [["kinds", "*", "rules", "*"], "value"],
  [["kinds", "*", "rules", "*", "takes", "*"], "type"],
  ...["rules", "actions", "routines", "views"].map((section) => [[section, "*", "takes", "*"], "type"] as const),
];

function leadsTo(path: Path, pattern: Path): boolean {
  return path.every((step, i) => pattern[i] === step || pattern[i] === "*");
}

/** The key that a plain value at this path is short for, if there is one. */
export function shorthandAt(path: Path): string | undefined {
  return SHORTHANDS.find(([pattern]) => pattern.length === path.length && leadsTo(path, pattern))?.[1];
}

/** Writes out the shorthands in a game's file or a mod, so `gold: 5` becomes `gold: { start: 5 }`. */
export function expand(map: Mapping, path: Path = []): Mapping {
  if (!SHORTHANDS.some(([pattern]) => pattern.length > path.length && leadsTo(path, pattern))) return map;
  return mapValues<Node>(map, (value, key) => {
    const inner = [...path, key.text];
    if (value.is !== "map") {
      const long = value.is === "null" ? undefined : shorthandAt(inner);
      return long ? mapping(value, [implied(long, value)]) : value;
    }
    // A variable's `{ add: [...] }` stands where its start would.
    const changes = CHANGE_KEYS.flatMap((name) => value.entries.get(name) ?? []);
    if (path[0] !== "state" || changes.length === 0 || value.entries.has("start")) return expand(value, inner);
    return withEntries(without(value, ...CHANGE_KEYS), implied("start", mapping(value, changes)));
  });
}

/** The type of a variable that declares none. Quotes make a text, and so does a leading zero, as in 007. */
export function inferType(start: Node | undefined): string | undefined {
  if (start?.is === "list") {
    const types = new Set(start.items.map(inferType));
    if (types.has("number")) types.delete("int");
    const [type] = types;
    return types.size === 1 && type ? `list of ${type}` : undefined;
  }
  if (start?.is !== "scalar") return undefined;
  const { text, style } = start;
  if (style !== "plain" || /^0\d/.test(text)) return "text";
  if (/^[-+]?\d+$/.test(text)) return "int";
  return readNumber(text) !== undefined ? "number" : readBool(text) !== undefined ? "bool" : "text";
}

/** A value in `start` that other YAML readers take for a number, such as 0x10 or 1_000, and `inferType` for a text. */
export function ambiguousIn(start: Node | undefined): Scalar | undefined {
  if (start?.is === "list") return start.items.map(ambiguousIn).find((item) => item !== undefined);
  const number = /^[-+]?(0x[\da-f_]+|0o[0-7_]+|0b[01_]+|\d+(_\d+)+(\.\d*)?|\.inf|\.nan)$/i;
  return start?.is === "scalar" && start.style === "plain" && number.test(start.text) ? start : undefined;
}
