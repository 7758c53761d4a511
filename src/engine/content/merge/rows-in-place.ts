/**
 * Moves each row in place into its table. Such a row is written where its number would stand, as in `does: [{ op:
 * damage }]`. The move happens only as declarations are read, and not in the merged definition, so that a mod can
 * change a save's snapshot just as it changes the game.
 */
import type { Problems } from "../../problems/problems.js";
import { fold, quote } from "../../problems/words.js";
import { isScenarioText } from "../../project/kinds.js";
import { readInt } from "../../syntax/scalars.js";
import { entryType, itemType, shapeOf, type TableShape } from "../csv/table-shape.js";
import {
  child,
  type Entry,
  entriesAt,
  entriesOf,
  implied,
  type List,
  type Mapping,
  mapAt,
  mapping,
  mapValues,
  type Node,
  type Scalar,
  scalar,
  scalarAt,
  withEntries,
  without,
} from "../nodes.js";
import { wrongChange } from "./list-change.js";
import { spellFields } from "./rows.js";

/** A table, with the rows in place that have been added to it so far. */
interface Table {
  readonly name: Scalar;
  readonly shape: TableShape;
  /** The highest number among the rows written in the table itself. */
  readonly last: number;
  readonly added: Entry[];
}

function holdsMap(node: Node | undefined): boolean {
  return node?.is === "map" || (node?.is === "list" && node.items.some(holdsMap));
}

function mayHaveRowsInPlace(root: Mapping): boolean {
  const fields = entriesAt(root, "kinds").flatMap(({ value }) => entriesAt(value, "fields"));
  return (
    fields.some(({ value }) => holdsMap(child(value, "default"))) ||
    entriesAt(root, "state").some(({ value }) => holdsMap(child(value, "start"))) ||
    entriesAt<Node>(root, "overrides").some(({ value }) => holdsMap(value)) ||
    entriesAt(root, "data").some((table) =>
      entriesOf(table.value).some((row) => entriesOf<Node>(row.value).some(({ value }) => holdsMap(value))),
    )
  );
}

class RowPlacer {
  private readonly tables = new Map<string, Table>();
  /** By the folded name of each kind. */
  private readonly kinds = new Map<string, Table>();
  private readonly strayNumbers: Array<readonly [Scalar, Table]> = [];

  constructor(
    private readonly root: Mapping,
    private readonly problems: Problems,
  ) {
    for (const { value } of entriesAt(root, "kinds")) {
      const name = scalarAt(value, "table");
      const shape = name && !this.tables.has(name.text) && shapeOf(child(root, "kinds"), name.text);
      if (!shape) continue;
      const rows = entriesAt(child(root, "data"), name.text);
      const last = rows.reduce((most, { key }) => Math.max(most, Number(key.text)), 0);
      const table = { name, shape, last, added: [] };
      this.tables.set(name.text, table);
      for (const { key } of shape.family) this.kinds.set(fold(key.text), table);
    }
  }

  /** Starts and overrides come last, so that `--set` changes no other row's number. */
  place(): Mapping {
    const data = this.root.entries.get("data") ?? implied("data", mapping(this.root, []));
    const placedRows = mapValues(data.value as Mapping, (rows, { text }) => {
      const table = this.tables.get(text);
      return table ? mapValues(rows, (row) => this.fields(row, table)) : rows;
    });
    const withDefaults = mapAt(this.root, "kinds", (kinds) =>
      mapValues(kinds, (kind, key) => this.defaults(kind, key)),
    );
    const withStarts = mapAt(withDefaults, "state", (state) =>
      mapValues(state, (variable, { text }) =>
        mapAt<Node>(variable, "start", (start) => this.value(start, scalarAt(variable, "type")?.text, text)),
      ),
    );
    const placed = mapAt(withStarts, "overrides", (all) =>
      mapValues<Node>(all, (value, { text }) => this.override(value, text)),
    );
    this.reportStrayNumbers();
    const grown = [...this.tables.values()]
      .filter(({ added }) => added.length > 0)
      .map(({ name, added }): Entry => {
        const old = placedRows.entries.get(name.text);
        return { key: old?.key ?? name, value: mapping(old?.value ?? name, [...entriesOf(old?.value), ...added]) };
      });
    return withEntries(placed, { key: data.key, value: mapping(placedRows, [...entriesOf(placedRows), ...grown]) });
  }

  private defaults(kind: Mapping, name: Scalar): Mapping {
    const types = this.kinds.get(fold(name.text))?.shape.fields;
    return mapAt(kind, "fields", (fields) =>
      mapValues(fields, (field, { text }) =>
        mapAt<Node>(field, "default", (value) => this.value(value, types?.get(text), text)),
      ),
    );
  }

  /** An override's key is TABLE.KEY.FIELD or KIND.FIELD. */
  private override(value: Node, key: string): Node {
    const steps = key.split(".");
    const table = steps.length > 2 ? this.tables.get(steps[0]) : this.kinds.get(fold(steps[0]));
    return this.value(value, table?.shape.fields.get(steps[steps.length - 1]));
  }

  private fields(row: Mapping, { shape }: Table): Mapping {
    return mapValues<Node>(row, (value, { text }) => this.value(value, shape.fields.get(text), text));
  }

  /**
   * Replaces the rows in place within a value. A value of unknown type, or a map where no row can stand, is left for
   * the checker. `name` is given where a mod could add to a list.
   */
  private value(node: Node, declared: string | undefined, name?: string, list?: List): Node {
    if (declared === undefined) return node;
    const type = fold(declared);
    const itemsType = itemType(type);
    if (node.is === "list" && itemsType) {
      return { ...node, items: node.items.map((item) => this.value(item, itemsType, name, node)) };
    }
    if (node.is === "map" && entryType(type))
      return mapValues<Node>(node, (entry) => this.value(entry, entryType(type)));
    const table = this.kinds.get(type);
    if (table?.shape.key === "number") {
      if (node.is === "scalar" && (readInt(node.text) ?? 0) > table.last) this.strayNumbers.push([node, table]);
      return node.is === "map" ? this.row(node, table, type) : node;
    }
    const report =
      node.is === "map" && !table && name && wrongChange(name, node, this.problems.layerOf(node) > 0, list);
    const holdsRows = this.kinds.get(itemsType ?? type)?.shape.key === "number";
    const mayBeRow = holdsRows && entriesOf<Node>(node).some(({ value }) => value.is !== "list");
    if (report && !mayBeRow) this.problems.add(report);
    return node;
  }

  /** Adds a row to its table, and gives its number. A row is numbered before the rows inside it. */
  private row(original: Mapping, table: Table, type: string): Scalar {
    const { shape, added } = table;
    const key = { ...scalar(original, String(table.last + added.length + 1)), isRowInPlace: true };
    const index = added.push({ key, value: original }) - 1;
    const row = spellFields(original, shape, this.problems);
    const number = row.entries.get("number")?.key;
    if (number) {
      const hint = `Delete it. To choose a row's number, write the row in the table ${table.name.text}.`;
      this.problems.error("bad-value", number, "a row in place takes the next free number", hint);
    }
    const heir = shape.family.slice(1).find((kind) => fold(kind.key.text) === type)?.key;
    const kind = heir && !row.entries.has("kind") ? [implied("kind", scalar(original, heir.text))] : [];
    added[index] = { key, value: withEntries(this.fields(without(row, "number"), table), ...kind) };
    return key;
  }

  /**
   * Reports numbers that point at rows in place, as the row that was meant is probably gone. It is only a warning in a
   * flag, a scenario or a save, which are written for the game as it stands and have no other way to name the row.
   */
  private reportStrayNumbers(): void {
    for (const [at, { name, last, added }] of this.strayNumbers) {
      const row = added[Number(readInt(at.text)) - last - 1];
      if (!row) continue;
      this.problems.add({
        code: "bad-value",
        warning: at.source.isLabelled || isScenarioText(at.source.text),
        at,
        message: `${quote(at.text)} is the number of a row in place, which changes as rows are added`,
        hint: `To use a row in several places, write it in the table ${name.text}.`,
        also: [{ at: row.key, message: "it now means this row" }],
      });
    }
  }
}

/** Gives the game with each row in place at the end of its table, and the row's number where it stood. */
export function placeRows(root: Mapping, problems: Problems): Mapping {
  return mayHaveRowsInPlace(root) ? new RowPlacer(root, problems).place() : root;
}
