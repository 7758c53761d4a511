/** `--set`, the library's `set` and the answers to `ask`. Each is a small mod that changes one variable's start. */
import type { Problems } from "../problems/problems.js";
import { suggest } from "../problems/suggest.js";
import { quote } from "../problems/words.js";
import {
  child,
  entriesAt,
  implied,
  list,
  type Mapping,
  mapping,
  type Node,
  scalar,
  scalarAt,
  splitList,
} from "./nodes.js";

export type SettingValue = string | number | boolean | null | readonly SettingValue[];

export interface Setting {
  /** Where it came from, which stands for a file's name in a problem: "--set". */
  readonly label: string;
  readonly name: string;
  readonly value: SettingValue;
}

/** Gives nothing if the game has no such variable. */
export function settingMod({ label, name, value }: Setting, root: Mapping, problems: Problems): Mapping | undefined {
  const source = { file: label, text: `${name}=${value ?? "none"}` };
  const key = scalar({ source, start: 0, end: name.length }, name.normalize("NFC"));
  const variable = child(child(root, "state"), key.text);
  if (!variable) {
    const hint = suggest(
      name,
      entriesAt(root, "state").map((entry) => entry.key.text),
    );
    problems.add({
      code: "unknown-name",
      at: key,
      message: `there is no variable ${quote(name)}`,
      hint,
      missing: name,
    });
    return undefined;
  }
  const at = { source, start: name.length + 1, end: source.text.length };
  const toNode = (item: SettingValue): Node =>
    Array.isArray(item) ? list(at, item.map(toNode)) : scalar(at, String(item ?? "none").normalize("NFC"));
  const isList = typeof value === "string" && scalarAt(variable, "type")?.text.startsWith("list of ");
  const start = isList ? splitList(scalar(at, value.normalize("NFC"))) : toNode(value);
  return mapping(at, [implied("state", mapping(at, [{ key, value: mapping(at, [implied("start", start)]) }]))]);
}
