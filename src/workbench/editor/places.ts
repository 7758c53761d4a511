/** Keeps the editor's positions in agreement with those of the engine. */
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { commonEnds } from "../../engine/problems/common-ends.js";

/** Turns a line and a column, both counted from 1, into an offset. A place past the end of a line stops at that end. */
export function offsetOf(doc: Text, { line, column = 1 }: { line: number; column?: number }): number {
  if (line > doc.lines) return doc.length;
  const { from, text } = doc.line(line);
  return from + [...text].slice(0, column - 1).join("").length;
}

/**
 * Finds the smallest change that turns one text into another, so that a change from outside seldom moves the cursor.
 */
export function changeBetween(before: string, after: string): { from: number; to: number; insert: string } {
  const { head, tail } = commonEnds(Math.min(before.length, after.length), (i) => before.at(i) === after.at(i));
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

/**
 * The engine reads files in Unicode's composed form (NFC). Its offsets fit the editor's text only if that is composed
 * too.
 */
export const composedAccents: Extension = EditorState.transactionFilter.of((transaction) => {
  if (!transaction.docChanged || transaction.isUserEvent("input.type.compose")) return transaction;
  const text = transaction.newDoc.toString();
  const composed = text.normalize("NFC");
  return composed === text ? transaction : [transaction, { changes: changeBetween(text, composed), sequential: true }];
});
