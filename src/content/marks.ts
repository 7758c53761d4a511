/**
 * The marks that people put in sheets: ticks, percentages, and dashes for nothing. They are read once all is merged,
 * as only then is it known whether a dash is an enum's word or a row's name.
 */
import { retyping } from "../problems/advice.js";
import type { Problems } from "../problems/problems.js";
import { fold, quote } from "../problems/words.js";
import { readNumber } from "../syntax/scalars.js";
import {
  child,
  type Entry,
  entriesAt,
  entriesOf,
  itemsAt,
  keysAt,
  type Mapping,
  mapping,
  type Node,
  type Scalar,
  scalarAt,
  withEntries,
} from "./nodes.js";
import { isRowsToGive, itemType, shapeOf, type TableShape } from "./table-shape.js";

const BLANK = /^([-‐‑‒–—―−]{1,3}|#?n\/a|n\.a\.)$/i;
const TICK = /^[✓✔☑✅√]\ufe0f?$/u;
const CROSS = /^[✗✘❌☐]\ufe0f?$/u;
/** Typography's minus signs. */
const MINUS = /^[−–](?=[\d.])/;

export function isTick(text: string): boolean {
  return TICK.test(text);
}

export function isBlankMark(text: string): boolean {
  return BLANK.test(text);
}

function markedBool(text: string): boolean | undefined {
  if (/^[xy]$/i.test(text) || TICK.test(text)) return true;
  return /^n$/i.test(text) || CROSS.test(text) ? false : undefined;
}

/** The marked cells of one load. */
export class Marks {
  private readonly cells = new Set<Node>();
  private readonly tables = new Set<string>();

  constructor(private readonly problems: Problems) {}

  /** Remembers the marks in a row of a CSV file. */
  note(table: string, row: Mapping): void {
    for (const { value } of row.entries.values()) {
      const items = (value.is === "list" ? value.items : [value]) as Scalar[];
      for (const item of items) {
        const { text } = item;
        const isMark = text.endsWith("%") || MINUS.test(text) || markedBool(text) !== undefined;
        if (!isMark && !(items.length === 1 && BLANK.test(text))) continue;
        this.cells.add(item);
        this.tables.add(table);
      }
    }
  }

  /** The game with each mark as the value that it stands for. */
  read(root: Mapping): Mapping {
    const data = root.entries.get("data");
    if (!data || this.tables.size === 0) return root;
    const tables = entriesOf(data.value).map((table): Entry => {
      const shape = this.tables.has(table.key.text) && shapeOf(child(root, "kinds"), table.key.text);
      if (!shape) return table;
      const blanks = new Map([...shape.fields].map(([field, type]) => [field, blanksOf(root, type)]));
      const rows = entriesOf(table.value).map(({ key, value }) => ({ key, value: this.row(value, shape, blanks) }));
      return { key: table.key, value: mapping(table.value, rows) };
    });
    return withEntries(root, { key: data.key, value: mapping(data.value, tables) });
  }

  private row(row: Mapping, shape: TableShape, blanks: ReadonlyMap<string, readonly string[]>): Mapping {
    const entries = new Map(row.entries);
    const written = scalarAt(row, "kind")?.text;
    const kind = written === undefined || BLANK.test(written) ? undefined : written;
    for (const [field, { key, value }] of row.entries) {
      const type = shape.fields.get(field) ?? "text";
      const read = (node: Node): Node[] => {
        if (node.is !== "scalar" || !this.cells.has(node)) return [node];
        if (BLANK.test(node.text) && !isRowsToGive(shape, kind, field)) return [];
        return this.cell(node, type, blanks.get(field) ?? []);
      };
      const items = value.is === "list" ? value.items.flatMap(read) : read(value);
      if (items.length > 0) entries.set(field, { key, value: value.is === "list" ? { ...value, items } : items[0] });
      else if (value.is !== "list" || value.items.length > 0) entries.delete(field);
    }
    return { ...row, entries };
  }

  /** Gives no node for a value not given. */
  private cell(cell: Scalar, declared: string, blanks: readonly string[]): Scalar[] {
    const type = itemType(declared) ?? declared;
    if (BLANK.test(cell.text)) {
      if (type === "text" && declared !== type) {
        const message = `this is a list of one item, ${quote(cell.text)}`;
        const hint = retyping(cell.partOf?.written ?? cell, "", "For no items, leave the cell empty.");
        this.problems.add({ code: "doubtful-cell", warning: true, at: cell, message, hint });
      }
      return type === "text" || blanks.includes(fold(cell.text)) ? [cell] : [];
    }
    if (type === "bool") return [{ ...cell, text: String(markedBool(cell.text) ?? cell.text) }];
    return [type === "int" || type === "number" ? { ...cell, text: this.number(cell, type) } : cell];
  }

  private number(cell: Scalar, type: "int" | "number"): string {
    const text = cell.text.replace(MINUS, "-");
    const percent = text.replace(/\s*%$/, "");
    // Moving the point in the text keeps 7% from becoming 0.07000000000000001.
    const share = percent === text ? undefined : readNumber(`${percent}e-2`);
    if (share === undefined) return text;
    if (type === "number") return String(share);
    const hint = `Write ${percent} with no % sign, or make the field a 'number', which reads this as ${share}.`;
    this.problems.error("bad-value", cell, `${quote(cell.text)} is a percentage, and this column holds an int`, hint);
    return text;
  }
}

/** The values of an enum or a kind that look like a blank mark, such as a word N/A. */
function blanksOf(root: Mapping, declared: string): string[] {
  const type = itemType(declared) ?? declared;
  const isType = ({ key }: Entry): boolean => fold(key.text) === type;
  const words = entriesAt(root, "enums").filter(isType);
  const kinds = child(root, "kinds");
  const tables = entriesOf(kinds).some(isType)
    ? keysAt(root, "data").filter(({ text }) => shapeOf(kinds, text)?.family.some(isType))
    : [];
  return [
    ...words.flatMap(({ key }) => itemsAt(child(root, "enums"), key.text)),
    ...tables.flatMap(({ text }) => keysAt(child(root, "data"), text)),
  ]
    .map(({ text }) => fold(text))
    .filter(isBlankMark);
}
