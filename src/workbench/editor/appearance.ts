/** How text looks in the editor and in diffs. The colours are the page's, so they follow light and dark. */
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension, Range } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const YAML_COLOURS = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), class: "token-key" },
  { tag: [tags.lineComment, tags.meta], class: "token-comment" },
  { tag: [tags.separator, tags.punctuation, tags.squareBracket, tags.brace], class: "token-operator" },
  { tag: [tags.labelName, tags.typeName], class: "token-call" },
]);

/** The rest of a wrapped line is indented, as it would otherwise look like a YAML key at the margin. */
const hangingIndent = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const lines: Array<Range<Decoration>> = [];
  for (let line = doc.lineAt(viewport.from); ; line = doc.line(line.number + 1)) {
    const style = `--hang: ${Math.min(line.text.search(/[^ ]|$/), 20) + 4}ch`;
    lines.push(Decoration.line({ attributes: { style } }).range(line.from));
    if (line.to >= viewport.to) return Decoration.set(lines);
  }
});

export function appearance(label: string): Extension {
  return [
    lineNumbers(),
    highlightSpecialChars(),
    EditorView.lineWrapping,
    hangingIndent,
    syntaxHighlighting(YAML_COLOURS),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}
