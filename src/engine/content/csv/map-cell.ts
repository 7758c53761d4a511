/** Reads a map that is written as one text, as in a cell or a flag: `wood 2, ore 1`, `wood: 2; ore: 1` or `2 wood`. */
import { type Entry, type Scalar, scalar } from "../nodes.js";
import { splitList } from "./list-cell.js";
import { itemType } from "./table-shape.js";

/** The ways to write one entry, in the order in which they are tried. */
const ENTRY_FORMS = [
  /^(?<word>[^:=([{]+)[:=](?<value>.*)$/s,
  /^(?<word>[^([{]+)(?<value>[([{].*[)\]}])$/s,
  /^(?<word>.*\S)\s(?<value>[-+−]?[\d.]\S*)$/s,
  /^(?<value>[-+−]?[\d.]+)(?: ?[x×])?\s(?<word>.+)$/s,
  /^(?<word>\S+)\s(?<value>.+)$/s,
];

/** What a word that stands alone means, by the type of the map's values. */
const LONE_WORD = new Map([
  ["int", "1"],
  ["number", "1"],
  ["bool", "true"],
]);

const ENCLOSED = /^\s*(\((?:[^()]|\([^()]*\))*\)|\{.*\}|\[[^[\]]*\])\s*$/s;

/** Turns the brackets around a whole text into spaces, so that the rest keeps its offsets. */
function unwrapped(cell: Scalar): Scalar {
  return ENCLOSED.test(cell.text) ? { ...cell, text: cell.text.replace(/[([{](.*)[)\]}]/s, " $1 ") } : cell;
}

/** Splits a text into entries. `type` is the type of the values, in lower case. The checker finds any mistakes. */
export function splitMap(cell: Scalar, type: string): Entry[] {
  const items = splitList(unwrapped(cell), "entry").items as Scalar[];
  return items.map((item): Entry => {
    const parts = ENTRY_FORMS.map((form) => form.exec(item.text)?.groups).find((found) => found);
    if (!parts) return { key: item, value: scalar(item, LONE_WORD.get(type) ?? "") };
    const text = parts.value.trim().replace(/^−/, "-");
    const value = scalar(item, text);
    const itemsType = itemType(type);
    const key = scalar(item, parts.word.trim().replace(/^(["'])(.*)\1$/, "$2"));
    return { key, value: itemsType ? splitList(unwrapped(value), itemsType) : value };
  });
}
