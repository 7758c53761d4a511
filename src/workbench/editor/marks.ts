/** Draws the workers' findings over a file: the colours of its formulas, and notes in its margin. */
import { type Extension, Prec, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";
import { addTo } from "../../engine/problems/groups.js";

export interface MarginNote {
  readonly line: number;
  readonly kind: "unreached" | "survivor";
  readonly text: string;
}

class NoteMarker extends GutterMarker {
  constructor(private readonly notes: readonly MarginNote[]) {
    super();
  }

  override toDOM(): Node {
    const className = `margin-note ${this.notes[0].kind}`;
    const title = this.notes.map(({ text }) => text).join("\n");
    return Object.assign(document.createElement("span"), { className, title });
  }
}

/** Makes a field for ranges that move with the text until they are set again. */
function rangesField<Value extends Decoration | GutterMarker>(): {
  field: StateField<RangeSet<Value>>;
  set(ranges: RangeSet<Value>): StateEffect<unknown>;
} {
  const setting = StateEffect.define<RangeSet<Value>>();
  const field = StateField.define<RangeSet<Value>>({
    create: () => RangeSet.empty,
    update: (ranges, { effects, changes }) => effects.findLast((one) => one.is(setting))?.value ?? ranges.map(changes),
  });
  return { field, set: (ranges) => setting.of(ranges) };
}

const colours = rangesField<Decoration>();
const margin = rangesField<GutterMarker>();

export const marks: Extension = [
  colours.field,
  Prec.highest(EditorView.decorations.from(colours.field)),
  margin.field,
  gutter({ class: "margin", markers: ({ state }) => state.field(margin.field) }),
];

export function withColours(
  doc: Text,
  tokens: ReadonlyArray<{ from: number; to: number; kind: string }>,
): StateEffect<unknown> {
  const inside = tokens.filter(({ from, to }) => from < to && to <= doc.length);
  const ranges = inside.map(({ from, to, kind }) => Decoration.mark({ class: `token-${kind}` }).range(from, to));
  return colours.set(Decoration.set(ranges, true));
}

export function withMargin(doc: Text, notes: readonly MarginNote[]): StateEffect<unknown> {
  const byLine = new Map<number, MarginNote[]>();
  for (const note of notes) if (note.line <= doc.lines) addTo(byLine, note.line, note);
  const ranges = [...byLine].map(([line, some]) => new NoteMarker(some).range(doc.line(line).from));
  return margin.set(RangeSet.of(ranges, true));
}
