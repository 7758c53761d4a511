/**
 * Settings come from `--set`, the library's `set` and the answers to `ask`. Each becomes a small mod that changes a
 * variable or a field.
 */

import type { Problems } from "../../problems/problems.js";
import { suggest } from "../../problems/suggest.js";
import { fold, quote } from "../../problems/words.js";
import { splitList } from "../csv/list-cell.js";
import { splitMap } from "../csv/map-cell.js";
import { entryType, itemType } from "../csv/table-shape.js";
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
  type Scalar,
  scalar,
  scalarAt,
  without,
} from "../nodes.js";

export type SettingValue =
  string | number | boolean | null | readonly SettingValue[] | { readonly [word: string]: SettingValue };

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
 * The start that changes one entry of a map: `stock.wood=3` is `{ wood: 3 }`. If the map was written as text, the result
 * is a text too. So it still replaces the game's map when a recorded scenario joins two settings into one mod.
 */
function entryChange(old: Node | undefined, type: string, word: Scalar, value: Node): Node {
  const change = { key: word, value };
  const kept = old?.is === "scalar" && splitMap(old, type).filter(({ key }) => fold(key.text) !== fold(word.text));
  const texts = [...(kept || []), change].map(
    ({ key, value }) => value.is === "scalar" && `${key.text}: ${value.text}`,
  );
  return kept && texts.every(Boolean) && !entryType(type) ? scalar(word, texts.join(", ")) : mapping(value, [change]);
}

/**
 * The mod for a setting. It is undefined if the game has no such variable. A path to a field is checked later, with the
 * rest of the game.
 */
export function settingMod({ label, name, value }: Setting, root: Mapping, problems: Problems): Mapping | undefined {
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  const source = {
    file: label,
    text: `${name}=${isObject ? JSON.stringify(value) : (value ?? "none")}`,
    isLabelled: true,
  };
  const path = scalar({ source, start: 0, end: name.length }, name.normalize("NFC"));
  const at = { source, start: name.length + 1, end: source.text.length };
  const toNode = (item: SettingValue): Node => {
    if (typeof item !== "object" || item === null) return scalar(at, String(item ?? "none").normalize("NFC"));
    if (Array.isArray(item)) return list(at, item.map(toNode));
    return mapping(
      at,
      Object.entries(item).map(([word, entry]) => implied(word.normalize("NFC"), toNode(entry))),
    );
  };
  const [first, ...words] = path.text.split(".");
  const key = { ...path, text: first };
  const variable = child(child(root, "state"), first);
  const type = scalarAt(variable, "type")?.text;
  if (words.length > 0 && !entryType(type)) {
    return mapping(at, [implied("overrides", mapping(at, [{ key: path, value: toNode(value) }]))]);
  }
  if (!variable) {
    const message = `there is no variable ${quote(name)}`;
    problems.add({ code: "unknown-name", at: key, message, hint: adviceFor(name, root), missing: name });
    return undefined;
  }
  const itemsType = itemType(words.reduce(entryType, type));
  const given =
    itemsType && typeof value === "string" ? splitList(scalar(at, value.normalize("NFC")), itemsType) : toNode(value);
  const whole = { ...at, start: 0 };
  const start = words.reduceRight<Node>(
    (inner, word, i) =>
      entryChange(i === 0 ? child(variable, "start") : undefined, entryType(type) ?? "", scalar(whole, word), inner),
    given,
  );
  return mapping(at, [implied("state", mapping(at, [{ key, value: mapping(at, [implied("start", start)]) }]))]);
}

/** Drops the overrides that a later mod gives again, so that the new ones go last, and win. */
export function withoutRepeatedOverrides(earlier: Mapping, later: Mapping): Mapping {
  const paths = entriesAt<Node>(later, "overrides").flatMap(({ key, value }) => (value.is === "null" ? [] : key.text));
  return mapAt(earlier, "overrides", (overrides) => without(overrides, ...paths));
}
