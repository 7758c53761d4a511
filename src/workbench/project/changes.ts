/** How one state of a project's files differs from another. */
import type { ProjectFiles } from "./project.js";

/** A text of null is a file that is gone. */
export type FileChanges = ReadonlyArray<readonly [path: string, text: string | null]>;

export function changesBetween(before: ProjectFiles, after: ProjectFiles): FileChanges {
  const gone = [...before.keys()].filter((path) => !after.has(path)).map((path) => [path, null] as const);
  return [...gone, ...[...after].filter(([path, text]) => before.get(path) !== text)];
}

export function withChanges(files: ProjectFiles, changes: FileChanges): ProjectFiles {
  const changed = new Map(files);
  for (const [path, text] of changes) {
    if (text === null) changed.delete(path);
    else changed.set(path, text);
  }
  return changed;
}
