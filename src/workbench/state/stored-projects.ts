/**
 * The projects in the browser's storage. `work:ID` has a project's name and edits, `files:ID` the files that it came
 * with, and the keys that start with `ID:` its games in progress and what was last on show.
 */

import { legacyFiles, legacyProjects, pageKeysOf, storedRecord } from "./legacy-storage.js";
import { NEVER, type Project, type StoredProject, type Work } from "./project.js";
import { store, stored, storedKeys } from "./storage.js";

export const workKey = (id: string): string => `work:${id}`;
const filesKey = (id: string): string => `files:${id}`;

/** The project that this gives has no `files`, as those are under another key. */
function storedEntry(key: string): StoredProject | undefined {
  const { project, work } = Object(stored(key));
  return typeof project?.id === "string" && Array.isArray(work?.changes) ? { project, work } : undefined;
}

function storedEntries(): StoredProject[] {
  return storedKeys(workKey("")).flatMap((key) => storedEntry(key) ?? []);
}

export function storedWork(id: string): Work | undefined {
  return storedEntry(workKey(id))?.work;
}

/** Lists every project that has been worked on, except the page's `own`. The latest comes first. */
export function otherProjects(own: Project): StoredProject[] {
  const entries = storedEntries().map(({ project, work }) => ({
    project: { files: legacyFiles(project.id), ...project, ...Object(stored(filesKey(project.id))) },
    work,
  }));
  const legacy = legacyProjects(own).filter(({ project }) => !storedWork(project.id));
  return [...entries, ...legacy]
    .filter(({ project, work }) => project.id !== own.id && work.date !== NEVER)
    .sort((a, b) => b.work.date - a.work.date);
}

/**
 * Returns whether the browser stored the work. When there is no room, the stored copies of pages' files are removed,
 * the oldest first. Those pages still hold their files, but edits exist nowhere else.
 */
export function storeWork({ files, base, ...project }: Project, work: Work): boolean {
  const write = (): boolean => store(workKey(project.id), { project, work });
  if (write()) return true;
  const pages = storedEntries().filter((entry) => entry.project.isPage);
  for (const page of pages.sort((a, b) => a.work.date - b.work.date)) {
    store(filesKey(page.project.id), undefined);
    if (write()) return true;
  }
  return false;
}

/** Returns whether the browser has stored the files, now or earlier. */
export function storeFiles({ id, files, base }: Project): boolean {
  return stored(filesKey(id)) !== undefined || legacyFiles(id) !== undefined || store(filesKey(id), { files, base });
}

/**
 * Gives a project the games in progress of another, and its choice of mods. What the project has of its own stays,
 * but with `replacesUnplayed`, a game that has no moves yet does not count.
 */
export function copyGames(from: string, to: string, replacesUnplayed: boolean): void {
  for (const area of ["localStorage", "sessionStorage"] as const) {
    for (const key of ["game:", "selection:", "editing"].flatMap((start) => storedKeys(`${from}:${start}`, area))) {
      const copy = to + key.slice(from.length);
      const isUnplayed = replacesUnplayed && storedRecord(copy)?.steps.length === 0;
      if (stored(copy) === undefined || isUnplayed) store(copy, stored(key, area));
    }
  }
}

export function forgetProject(id: string): void {
  const keys = [workKey(id), filesKey(id), `opened:${id}`, ...pageKeysOf(id), ...storedKeys(`${id}:`)];
  for (const key of keys) store(key, undefined);
}
