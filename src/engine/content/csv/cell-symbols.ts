/**
 * The symbols that people put in sheets: ticks, percentages, and dashes for nothing. They are read after all mods are
 * merged. Only then is it known whether a dash is an enum's word or a row's name, or whether a comma in a list is part
 * of a name.
 */
import type { Problems } from "../../problems/problems.js";
import { fold, quote } from "../../problems/words.js";
import { readNumber } from "../../syntax/scalars.js";
import {
  child,
  type Entry,
  entriesAt,
  entriesOf,
  itemsAt,
  keysAt,
  type Mapping,
  mapAt,
  mapValues,
  type Node,
  type Scalar,
  scalarAt,
} from "../nodes.js";
import { withWholeNames } from "./list-cell.js";
import { entryType, isGivenByRow, itemType, shapeOf, type TableShape } from "./table-shape.js";

export const BLANK = /^([-‐‑‒–—―−]{1,3}|n\/a|n\.a\.)$/i;
export const TICK = /^[✓✔☑✅√]\ufe0f?$/u;
const CROSS = /^[✗✘❌☐]\ufe0f?$/u;
/** Matches a typographic minus sign before a number. */
const MINUS = /^[−–](?=[\d.])/;

/** What Excel, Google Sheets and LibreOffice show for a formula that failed, in English and some other languages. */
export const FORMULA_ERROR =
  /^(#[¡¿]?(REF|VALUE|NAME|DIV\/0|NUM|NULL|SPILL|CALC|ERROR|BEZUG|WERT|ZAHL|VALEUR|VALOR|NOM|NOMBRE)[!?]|#N\/?[ADV]|Err:\d{3})$/;

export function boolOfSymbol(text: string): boolean | undefined {
  if (/^[xy]$/i.test(text) || TICK.test(text)) return true;
  return /^n$/i.test(text) || CROSS.test(text) ? false : undefined;
}

/** Collects the cells that hold symbols during one load, and converts them at its end. */
export class CellSymbols {
  private readonly cells = new Set<Node>();
  private readonly tables = new Set<string>();

  constructor(private readonly problems: Problems) {}

  /** Remembers the symbols in a row of a CSV file. */
  note(table: string, row: Mapping): void {
    for (const { value } of row.entries.values()) {
      if (value.is === "map") {
        this.note(table, value);
        continue;
      }
      const items = (value.is === "list" ? value.items : [value]) as Scalar[];
      if (items.length > 1) this.tables.add(table);
      for (const item of items) {
        const { text, partOf } = item;
        const isSymbol = text.endsWith("%") || MINUS.test(text) || boolOfSymbol(text) !== undefined;
        if (!isSymbol && !BLANK.test(partOf?.written.text ?? text)) continue;
        this.cells.add(item);
        this.tables.add(table);
      }
    }
  }

  /** Replaces each symbol in the game with the value that it stands for. */
  read(root: Mapping): Mapping {
    if (this.tables.size === 0) return root;
    const readTable = (rows: Mapping, { text }: Scalar): Mapping => {
      const shape = this.tables.has(text) && shapeOf(child(root, "kinds"), text);
      if (!shape) return rows;
      const names = new Map([...shape.fields].map(([field, type]) => [field, valueNames(root, type)]));
      return mapValues(rows, (row) => this.row(row, shape, names));
    };
    return mapAt(root, "data", (data) => mapValues(data, readTable));
  }

  private row(row: Mapping, shape: TableShape, names: ReadonlyMap<string, ReadonlySet<string>>): Mapping {
    const givenKind = scalarAt(row, "kind")?.text;
    const kind = givenKind === undefined || BLANK.test(givenKind) ? undefined : givenKind;
    const readValue = (value: Node, field: string, type: string): Node | undefined => {
      const valuesType = entryType(type);
      if (valuesType && value.is === "map")
        return mapValues<Node>(value, (entry) => readValue(entry, field, valuesType));
      const isName = (text: string): boolean => names.get(field)?.has(fold(text)) ?? false;
      const read = (node: Node): Node[] => {
        if (node.is !== "scalar" || !this.cells.has(node)) return [node];
        if (!BLANK.test(node.text)) return [this.cell(node, itemType(type) ?? type)];
        return isGivenByRow(shape, kind, field) && (type === "text" || isName(node.text)) ? [node] : [];
      };
      if (value.is !== "list") return read(value)[0];
      const items = withWholeNames(value.items.flatMap(read), isName);
      // A dash in a list's cell means no items, unless the row's kind sets that list or lacks it.
      const isGiven = items.length > 0 || value.items.length === 0 || isGivenByRow(shape, kind, field);
      return isGiven ? { ...value, items } : undefined;
    };
    return mapValues<Node>(row, (value, { text: field }) => readValue(value, field, shape.fields.get(field) ?? "text"));
  }

  private cell(cell: Scalar, type: string): Scalar {
    if (type === "bool") return { ...cell, text: String(boolOfSymbol(cell.text) ?? cell.text) };
    return type === "int" || type === "number" ? { ...cell, text: this.number(cell, type) } : cell;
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

/** The words of an enum or the keys of a kind's table, folded. Any other type has none. */
function valueNames(root: Mapping, declared: string): Set<string> {
  const held = entryType(declared) ?? declared;
  const type = itemType(held) ?? held;
  const isType = ({ key }: Entry): boolean => fold(key.text) === type;
  const words = entriesAt(root, "enums").filter(isType);
  const kinds = child(root, "kinds");
  const tables = entriesOf(kinds).some(isType)
    ? keysAt(root, "data").filter(({ text }) => shapeOf(kinds, text)?.family.some(isType))
    : [];
  const names = [
    ...words.flatMap(({ key }) => itemsAt(child(root, "enums"), key.text)),
    ...tables.flatMap(({ text }) => keysAt(child(root, "data"), text)),
  ];
  return new Set(names.map(({ text }) => fold(text)));
}
