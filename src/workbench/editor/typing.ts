/** What Enter does in YAML. */
import { closeCompletion, selectedCompletion } from "@codemirror/autocomplete";
import { indentService } from "@codemirror/language";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";

/** A new line is indented after a key with no value, such as `do:`. After `- if: x`, it lines up with the `if`. */
const newLineIndent = indentService.of((context, position) => {
  if (context.simulatedBreak !== position) return undefined;
  const line = context.lineAt(position, -1).text.replace(/\s+#[^"']*$/, "");
  const [spaces, withDashes] = [/^ */, /^ *(- +)*/].map((lead) => lead.exec(line)?.[0].length ?? 0);
  if (/:\s*([|>][-+]?\s*)?$/.test(line)) return withDashes + context.unit;
  return /^[\p{L}\p{N}_]+: /u.test(line.slice(withDashes)) ? withDashes : spaces;
});

/** A name that is typed in full needs no completing, so Enter goes on to start a line. */
function dropNeedlessCompletion(view: EditorView): boolean {
  const { label, apply = label } = selectedCompletion(view.state) ?? {};
  const { head } = view.state.selection.main;
  if (typeof apply === "string" && view.state.sliceDoc(Math.max(0, head - apply.length), head) === apply)
    closeCompletion(view);
  return false;
}

export const typing: Extension = [
  newLineIndent,
  Prec.highest(keymap.of([{ key: "Enter", run: dropNeedlessCompletion }])),
];
