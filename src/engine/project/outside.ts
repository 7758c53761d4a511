/** Keeps a game or a mod, which may be a stranger's, from reading files outside its project. */
import type { Place } from "../problems/place.js";
import type { Diagnostic } from "../problems/problems.js";
import { fileName } from "../problems/words.js";
import { isWithin } from "./files.js";
import { projectOf } from "./project.js";
import type { Reader } from "./reader.js";

/** Whether a path leads into a folder once symbolic links are followed. A missing file is judged by its path alone. */
function leadsInto(reader: Reader, folder: string, path: string): boolean {
  if (!reader.kindOf(path)) return isWithin(reader, folder, path);
  return isWithin(reader, reader.realPath(folder), reader.realPath(path));
}

/** The error for a path that leads out of both the game's folder and the project of `owner`, the file that reads it. */
export function outsideProject(
  reader: Reader,
  path: string,
  { game, owner, at }: { readonly game?: string; readonly owner: string; readonly at: Place },
): Diagnostic | undefined {
  if (game !== undefined && leadsInto(reader, game, path)) return undefined;
  const project = projectOf(reader, owner);
  if (leadsInto(reader, project, path)) return undefined;
  const real = reader.resolve(".", reader.realPath(path));
  const message = `this reads ${real}, which is outside the project of ${fileName(owner)}`;
  const hint = `What it holds could be shown in play, and go into saves. If that is meant, move or copy it into ${reader.relative(undefined, project)}.`;
  return { code: "outside-project", at, message, hint };
}
