/**
 * What an editor asks about a file: highlights, completions, and the meaning of a name. The answers come from the real
 * loader and checker, which are given a forgiving parser and an observer, so they cannot disagree with `check`.
 *
 * Offsets count UTF-16 units in the text as `readSource` gives it, and every answer is plain data.
 */

import { isTableFile } from "../engine/content/links.js";
import { isYaml } from "../engine/project/files.js";
import type { Reader } from "../engine/project/reader.js";
import { type Completions, completionsIn } from "./completions.js";
import { type Highlight, highlightsIn } from "./highlights.js";
import { type NameInfo, nameIn } from "./name-info.js";
import { type AssistRequest, OpenFile, unlessUnreadable } from "./open-file.js";
import { completionsInSheet, nameInSheet } from "./sheets.js";

const opened = new WeakMap<Reader, { readonly key: string; readonly file: OpenFile }>();

/** There is no answer for a file that is not YAML, or a game that passes a limit or is too deep for the stack. */
function ask<T>(request: AssistRequest, question: (file: OpenFile) => T): T | undefined {
  if (!isYaml(request.file)) return undefined;
  return unlessUnreadable(() => {
    const key = JSON.stringify([request.game, request.mods, request.file]);
    const known = opened.get(request.reader);
    const file = known?.key === key ? known.file : new OpenFile(request);
    opened.set(request.reader, { key, file });
    return question(file);
  });
}

export function completionsAt(request: AssistRequest, offset: number): Completions | undefined {
  if (isTableFile(request.file)) return unlessUnreadable(() => completionsInSheet(request, offset));
  return ask(request, (file) => completionsIn(file, offset));
}

/** The meaning of the name at an offset, or of the one that ends just there. */
export function nameAt(request: AssistRequest, offset: number): NameInfo | undefined {
  if (isTableFile(request.file)) return unlessUnreadable(() => nameInSheet(request, offset));
  return ask(request, (file) => nameIn(file, offset) ?? nameIn(file, offset - 1));
}

/** The tokens of the file's formulas and effects, and of the formulas in its messages, in order. Prose has none. */
export function highlightsOf(request: AssistRequest): Highlight[] {
  return ask(request, highlightsIn) ?? [];
}
