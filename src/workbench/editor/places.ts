import { EditorState, type Extension, type Text } from "@codemirror/state";
import { commonEnds } from "../../engine/problems/common-ends.js";

/** Problems count lines and characters from 1. One that is past the end of its line, or of the text, stops there. */
export function offsetOf(doc: Text, { line, column = 1 }: { line: number; column?: number }): number {
  if (line > doc.lines) return doc.length;
  const { from, text } = doc.line(line);
  return from + [...text].slice(0, column - 1).join("").length;
}

/** The one stretch in which two texts differ, so that a change from outside moves the cursor no more than it must. */
export function changeBetween(before: string, after: string): { from: number; to: number; insert: string } {
  const { head, tail } = commonEnds(Math.min(before.length, after.length), (i) => before.at(i) === after.at(i));
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

/** Files are read with their accents composed, so offsets agree only if the editor's text is too. */
export const composedAccents: Extension = EditorState.transactionFilter.of((transaction) => {
  if (!transaction.docChanged || transaction.isUserEvent("input.type.compose")) return transaction;
  const text = transaction.newDoc.toString();
  const composed = text.normalize("NFC");
  return composed === text ? transaction : [transaction, { changes: changeBetween(text, composed), sequential: true }];
});
