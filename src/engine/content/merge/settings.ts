/**
 * Settings come from `--set`, the library's `set` and the answers to `ask`. Each becomes a small mod that changes a
 * variable or a field.
 */
import type { Problems } from "../../problems/problems.js";
import { suggest } from "../../problems/suggest.js";
import { quote } from "../../problems/words.js";
import { splitList } from "../csv/list-cell.js";
import { itemType } from "../csv/table-shape.js";
import {
  child,
  entriesAt,
  implied,
  keysAt,
  list,
  type Mapping,
  mapAt,
  mapping,
  type Node,
  scalar,
  scalarAt,
  without,
} from "../nodes.js";

export type SettingValue = string | number | boolean | null | readonly SettingValue[];

export interface Setting {
  /** Where it came from, such as `--set`. A problem shows this in place of a file's name. */
  readonly label: string;
  readonly name: string;
  readonly value: SettingValue;
}

/** Advice for a name that is not a variable. */
function adviceFor(name: string, root: Mapping): string | undefined {
  const kind = entriesAt(root, "kinds").find(({ value }) => child(child(value, "fields"), name))?.key.text;
  const variables = keysAt(root, "state").map(({ text }) => text);
  if (!kind) return suggest(name, variables);
  return `It is a field. For all rows of a kind, write ${kind}.${name}. For one row, write TABLE.KEY.${name}.`;
}

/**
 * The mod for a setting. It is undefined if the game has no such variable. A path to a field is checked later, with the
 * rest of the game.
 */
export function settingMod({ label, name, value }: Setting, root: Mapping, problems: Problems): Mapping | undefined {
  const source = { file: label, text: `${name}=${value ?? "none"}`, isLabelled: true };
  const key = scalar({ source, start: 0, end: name.length }, name.normalize("NFC"));
  const at = { source, start: name.length + 1, end: source.text.length };
  const toNode = (item: SettingValue): Node =>
    Array.isArray(item) ? list(at, item.map(toNode)) : scalar(at, String(item ?? "none").normalize("NFC"));
  if (name.includes(".")) return mapping(at, [implied("overrides", mapping(at, [{ key, value: toNode(value) }]))]);
  const variable = child(child(root, "state"), key.text);
  if (!variable) {
    const message = `there is no variable ${quote(name)}`;
    problems.add({ code: "unknown-name", at: key, message, hint: adviceFor(name, root), missing: name });
    return undefined;
  }
  const itemsType = itemType(scalarAt(variable, "type")?.text);
  const start =
    itemsType && typeof value === "string" ? splitList(scalar(at, value.normalize("NFC")), itemsType) : toNode(value);
  return mapping(at, [implied("state", mapping(at, [{ key, value: mapping(at, [implied("start", start)]) }]))]);
}

/** Drops the overrides that a later mod gives again, so that the new ones go last, and win. */
export function withoutRepeatedOverrides(earlier: Mapping, later: Mapping): Mapping {
  const paths = entriesAt<Node>(later, "overrides").flatMap(({ key, value }) => (value.is === "null" ? [] : key.text));
  return mapAt(earlier, "overrides", (overrides) => without(overrides, ...paths));
}
