/** A project on the workbench, and the work that has been done on it. */

import type { PageProject } from "../page.js";
import { changesBetween, type FileChanges, withChanges } from "../project/changes.js";
import type { Conflict, Fingerprint } from "../project/merge.js";
import type { ProjectFiles } from "../project/project.js";
import type { Selection } from "../session/selection.js";

export interface Project {
  /** The name under which the browser stores it. Each version of a page has its own, and so has each zip or folder. */
  readonly id: string;
  /** See `PageProject`. A zip has the identity of the page that it came from, if it records one. */
  readonly identity: string;
  /** The name of the page's file, or of the zip or the folder. */
  readonly name: string;
  readonly isPage: boolean;
  readonly games: readonly Selection[];
  /** The files that the project came with. For another page's project, the browser may have stored only the edits. */
  readonly files?: PageProject["files"];
  /** For a zip, this describes the files of the page that it came from. */
  readonly base?: Fingerprint;
}

export type DeletedFile = readonly [path: string, text: string];

export interface Work {
  /** The changes to the files that the project came with. */
  readonly changes: FileChanges;
  readonly deleted: readonly DeletedFile[];
  /** What merges have left for the person to decide. */
  readonly conflicts: readonly Conflict[];
  /** When the work was last edited, or when its zip was opened. */
  readonly date: number;
  /** The other projects whose edits were merged into this one or turned down, each with its date at that time. */
  readonly seen: Readonly<Record<string, number>>;
}

export interface StoredProject {
  readonly project: Project;
  readonly work: Work;
}

/** These stand in for the date of work that was never edited, and of work that version 0.1 stored. */
export const [NEVER, UNKNOWN_DATE] = [0, 1];

export const NO_WORK: Work = { changes: [], deleted: [], conflicts: [], date: NEVER, seen: {} };

export function filesOf({ project, work }: StoredProject): ProjectFiles {
  return withChanges(new Map(project.files), work.changes);
}

/** Adds changes to the work. A file that they remove is listed as deleted, unless they only rename it. */
export function withEdit(original: ProjectFiles, work: Work, changes: FileChanges): Work {
  const before = withChanges(original, work.changes);
  const after = withChanges(before, changes);
  const added = new Set(changes.filter(([path]) => !before.has(path)).map(([, text]) => text));
  const removed = changes.flatMap(([path, now]): DeletedFile[] => {
    const text = before.get(path);
    return now === null && text !== undefined && !added.has(text) ? [[path, text]] : [];
  });
  const isListedAgain = ([path, text]: DeletedFile): boolean =>
    after.get(path) === text || removed.some((file) => file[0] === path && file[1] === text);
  const deleted = [...removed, ...work.deleted.filter((file) => !isListedAgain(file))];
  return { ...work, changes: changesBetween(original, after), deleted };
}
