/** Reads a map that is written as one text, as in a cell or a flag: `wood 2, ore 1`, `wood: 2; ore: 1` or `2 wood`. */
import { fold } from "../../problems/words.js";
import { type Entry, type Scalar, scalar } from "../nodes.js";
import { splitList } from "./list-cell.js";
import { itemType } from "./table-shape.js";

/** The ways to write one entry, in the order in which they are tried. */
const ENTRY_FORMS = [
  /^(?<word>[^:=([{]+)[:=](?<value>.*)$/s,
  /^(?<word>[^([{]+)(?<value>[([{].*[)\]}])$/s,
  /^(?<word>.*?\S)\s(?<value>\d*d\d[-+\dd ]{0,500}|[-+−]?[\d.]\S*|true|false|yes|no)$/is,
  /^(?<value>[-+−]?[\d.]+)(?: ?[x×])?\s(?<word>.+)$/s,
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

/** Splits an entry such as `fine gold Old Mine` after the longest of the `words` that starts it, or else at a space. */
function afterWord(text: string, words: readonly string[]): Record<string, string> | undefined {
  const lengths = words.flatMap((word) => (`${fold(text)} `.startsWith(`${fold(word)} `) ? word.length : []));
  const end = lengths.length > 0 ? Math.max(...lengths) : text.indexOf(" ");
  const isPlain = /^[^:=([{]*$/.test(text) && end > 0;
  return isPlain ? { word: text.slice(0, end), value: text.slice(end) } : undefined;
}

/**
 * Splits a text into entries. `type` is the type of the values, in lower case. The map's `words` are needed only to
 * split a word of several parts from a value that is a name. The checker finds any mistakes.
 */
export function splitMap(cell: Scalar, type: string, words: readonly string[] = []): Entry[] {
  const items = splitList(unwrapped(cell), "entry").items as Scalar[];
  const holdsNames = !LONE_WORD.has(type) && type !== "dice";
  return items.map((item): Entry => {
    const parts =
      (holdsNames && afterWord(item.text, words)) ||
      ENTRY_FORMS.map((form) => form.exec(item.text)?.groups).find((found) => found);
    if (!parts) return { key: item, value: scalar(item, LONE_WORD.get(type) ?? "") };
    const text = parts.value.trim().replace(/^−/, "-");
    const value = scalar(item, text);
    const itemsType = itemType(type);
    const key = scalar(item, parts.word.trim().replace(/^(["'])(.*)\1$/, "$2"));
    return { key, value: itemsType ? splitList(unwrapped(value), itemsType) : value };
  });
}
