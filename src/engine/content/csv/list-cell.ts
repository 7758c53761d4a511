/** Reads a list that is written in one cell or one flag, in the ways that people and scripts write one. */
import { type List, list, type Node, type Scalar, scalar } from "../nodes.js";

/** Where an item starts and ends in the text of its cell, and what it says. */
interface Item {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly isQuoted: boolean;
}

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.|'')*'`;
const IN_BRACKETS = String.raw`\((?:[^()\n]|\([^()\n]*\))*\)|\[[^[\]\n]*\]|\{[^{}\n]*\}`;
/**
 * Matches `[a, b]`, and the tuples and sets that Python prints. It does not match `[Fire] bolt, [Ice]`, which is two
 * items.
 */
const ENCLOSED = /^(\[([^[\]]|\[[^[\]]*\])*\]|\[ *["'].*\]|\(["'].*\)|\{["'].*\})$/s;
const BULLETS = /^(?:[-*•] .*(?:\n+|$))+$/;

/** The characters that stand between the items. The commas in `Deal 1, draw 1 | Heal 2` belong to the first item. */
function separatorsOf(text: string, type: string): string {
  if (type === "number" && text.includes(";") && /\d,\d/.test(text)) return ";|\n";
  if (type.startsWith("map of") && !/^\s*[([{]/.test(text)) return "|\n";
  if (type !== "text") return ",;|\n";
  const hasOwnLines = text.includes("\n") && !/[,;] *\n/.test(text);
  return text.includes("|") || hasOwnLines ? "|\n" : ",;|\n";
}

function unquoted(text: string): string {
  const inside = text.slice(1, -1).replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, code?: string, sign?: string) => {
    return code ? String.fromCharCode(Number.parseInt(code, 16)) : sign === "n" ? "\n" : (sign ?? "");
  });
  return (text.startsWith("'") ? inside.replaceAll("''", "'") : inside).normalize("NFC");
}

function itemsIn(text: string, separators: string, readsQuotes: boolean): Item[] {
  const quoted = readsQuotes ? `(${QUOTED})(?= *(?:[${separators}]|$))|` : "";
  const pattern = new RegExp(`(?![\\s${separators}])(?:${quoted}(?:${IN_BRACKETS}|[^${separators}])+)`, "g");
  return [...text.matchAll(pattern)].map(({ 0: match, 1: inQuotes, index: start }) => {
    const raw = match.trimEnd();
    return { start, end: start + raw.length, text: inQuotes ? unquoted(raw) : raw, isQuoted: !!inQuotes };
  });
}

/**
 * Splits `a, b`, `a; b`, `a | b`, `['a', 'b']`, or a cell with an item on each line. A separator inside brackets, as in
 * `Burn (2, 3)`, splits nothing. `type` is the type of the items, in lower case.
 */
export function splitList(cell: Scalar, type: string): List {
  const isEnclosed = ENCLOSED.test(cell.text);
  // Brackets and bullets become spaces, so that each item keeps its offset in the cell.
  const inside = isEnclosed ? ` ${cell.text.slice(1, -1)}` : cell.text;
  const text = inside.includes("\n") && BULLETS.test(inside) ? inside.replace(/^./gm, " ") : inside;
  const asQuoted = itemsIn(text, ",;|\n", true);
  const quoted = asQuoted.filter(({ isQuoted }) => isQuoted).length;
  const readsQuotes = isEnclosed ? quoted > 0 : quoted > 1 && quoted === asQuoted.length;
  const items = readsQuotes ? asQuoted : itemsIn(text, separatorsOf(text, type), false);
  return list(
    cell,
    items.map(({ start, end, text }) => ({ ...scalar(cell, text), partOf: { written: cell, start, end } })),
  );
}

/** A name with commas in it is looked for across at most this many items. */
const MOST_PARTS = 8;

/** Joins again the items that together spell one name, as `Bow` and `long` do if a row is called `Bow, long`. */
export function withWholeNames(items: readonly Node[], isName: (text: string) => boolean): Node[] {
  const joined = (first: Node, last: Node): Scalar | undefined => {
    const [from, to] = [first, last].map((item) => (item.is === "scalar" ? item.partOf : undefined));
    if (!from || from.written !== to?.written) return undefined;
    const text = from.written.text.slice(from.start, to.end);
    return isName(text) ? { ...scalar(first, text), partOf: { ...from, end: to.end } } : undefined;
  };
  const whole: Node[] = [];
  for (let i = 0; i < items.length; ) {
    let parts = Math.min(MOST_PARTS, items.length - i);
    while (parts > 1 && !joined(items[i], items[i + parts - 1])) parts--;
    whole.push((parts > 1 && joined(items[i], items[i + parts - 1])) || items[i]);
    i += parts;
  }
  return whole;
}
