/** References, rename and inlay hints, in the protocol's forms. They run a game's rules, so only a worker calls them. */
import type { InlayHint, Location, Position, Range, WorkspaceEdit } from "vscode-languageserver";
import { inlayHintsOf } from "../language/inlay-hints.js";
import { referencesAt } from "../language/rename/references.js";
import { type Refusal, renamableAt, renameAt } from "../language/rename/rename.js";
import { type Asked, locationOf, textIn } from "./answers.js";

export function references(asked: Asked, position: Position, withDefinition: boolean): Location[] {
  return referencesAt(asked.home, asked.text.offsetAt(position))
    .filter(({ isDefinition }) => withDefinition || !isDefinition)
    .map((place) => locationOf(asked, place));
}

export function renamable({ home, text }: Asked, position: Position): { range: Range; placeholder: string } | Refusal {
  const found = renamableAt(home, text.offsetAt(position));
  return "refusal" in found ? found : { range: text.rangeOf(found.from, found.to), placeholder: found.name };
}

export function rename(asked: Asked, position: Position, name: string): WorkspaceEdit | Refusal {
  const renamed = renameAt(asked.home, asked.text.offsetAt(position), name);
  if ("refusal" in renamed) return renamed;
  const changes = renamed.files.map(({ file, edits }) => {
    const text = textIn(asked, file);
    return [
      text.uri,
      edits.map(({ from, to, insert }) => ({ range: text.rangeOf(from, to), newText: text.withOwnLineEnds(insert) })),
    ];
  });
  if (asked.files.hasChanged()) return { refusal: "A file changed on the disk meanwhile. Rename again." };
  return { changes: Object.fromEntries(changes) };
}

export function inlayHints({ home, text }: Asked, { start, end }: Range): InlayHint[] {
  const [from, to] = [text.offsetAt(start), text.offsetAt(end)];
  return inlayHintsOf(home)
    .filter(({ offset }) => from <= offset && offset <= to)
    .map(({ offset, label }) => ({ position: text.rangeOf(offset, offset).start, label, paddingLeft: true }));
}
