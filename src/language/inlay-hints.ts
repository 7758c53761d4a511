/** Gives the values that kinds set, such as `fee: 400`, for an editor to show beside the rows of a YAML or CSV file. */
import { TEXT } from "../engine/model/types.js";
import { showValue } from "../engine/model/values.js";
import { applySets } from "../engine/play/apply-sets.js";
import { lineAt } from "../engine/problems/place.js";
import { Problems } from "../engine/problems/problems.js";
import { oneLine, quote, shorten } from "../engine/problems/words.js";
import { isYaml } from "../engine/project/files.js";
import { type AssistRequest, OpenFile, unlessUnreadable } from "./open-file.js";
import { gameFilesOf, openFiles, sheetsOf } from "./rename/game-files.js";

export interface InlayHint {
  /** The end of the row's first line, or of its key if rows share that line. It counts as in assist.ts. */
  readonly offset: number;
  readonly label: string;
}

/** The YAML file itself, or the one that names this sheet. */
function ownerOf(request: AssistRequest, path: string): OpenFile | undefined {
  if (isYaml(path)) return new OpenFile(request);
  const files = openFiles(request.reader, gameFilesOf(request));
  return files.find((file) => sheetsOf(file).some((sheet) => sheet.path === path));
}

function hintsIn(request: AssistRequest): InlayHint[] {
  const path = request.reader.resolve(".", request.file);
  const model = ownerOf(request, path)?.game.model;
  const rows = (model?.rows ?? []).filter(({ key }) => key.source.file === path);
  if (!model || rows.length === 0) return [];
  const columns = applySets(model, new Problems());
  const ends = rows.map(({ key }) => lineAt(key).end);
  return rows.flatMap(({ entity, key, kind, values }, i) => {
    const parts = [...kind.fields.values()].flatMap(({ field, formula }) => {
      const value = formula && !values.has(field.name) ? columns.get(field)?.[entity] : undefined;
      if (value === undefined) return [];
      const shown = oneLine(showValue(value, field.type));
      return `${field.name}: ${field.type === TEXT || shown === "" ? quote(shown) : shorten(shown)}`;
    });
    const isShared = ends[i] === ends[i - 1] || ends[i] === ends[i + 1];
    return parts.length > 0 ? { offset: isShared ? key.end : ends[i], label: parts.join(", ") } : [];
  });
}

export function inlayHintsOf(request: AssistRequest): InlayHint[] {
  return unlessUnreadable(() => hintsIn(request)) ?? [];
}
