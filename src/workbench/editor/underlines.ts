/** Turns problems into the editor's diagnostics, each with its fix. */
import { type Diagnostic, forEachDiagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Problem } from "../../engine/problems/problem.js";
import { printable } from "../../engine/problems/words.js";
import { offsetOf } from "./places.js";

export function diagnosticsOf(
  doc: Text,
  problems: readonly Problem[],
  onFix: (problem: Problem) => void,
): Diagnostic[] {
  return problems.map((problem) => {
    const { severity, message, hint, excerpt, fix } = problem;
    const from = offsetOf(doc, problem);
    return {
      from,
      to: Math.min(from + excerpt[1].length, doc.lineAt(from).to),
      severity,
      message: printable(hint ? `${message}\n${hint}` : message),
      actions: fix && [{ name: printable(fix.label), apply: () => onFix(problem) }],
    };
  });
}

/** Applies the first fix on the cursor's line. */
export function fixAtCursor(view: EditorView): boolean {
  const line = view.state.doc.lineAt(view.state.selection.main.head);
  const fixes: Array<() => void> = [];
  forEachDiagnostic(view.state, ({ actions: [action] = [] }, from, to) => {
    if (action && from <= line.to && to >= line.from) fixes.push(() => action.apply(view, from, to));
  });
  fixes[0]?.();
  return fixes.length > 0;
}
