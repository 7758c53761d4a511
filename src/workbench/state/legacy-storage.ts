/**
 * Reads what the pages of version 0.1 stored. They kept each edit under `VERSION:file:PATH`, where VERSION is the hash
 * of the files that the project came with. Those keys are left as they are, as such a page may still be in use.
 */

import type { FileChanges } from "../project/changes.js";
import { versionOf } from "../project/project.js";
import type { PlayRecord, RecordedStep } from "../session/play-record.js";
import { NO_WORK, type Project, type StoredProject, UNKNOWN_DATE, withEdit } from "./project.js";
import { stored, storedKeys } from "./storage.js";

function editsOf(version: string): FileChanges {
  const start = `${version}:file:`;
  return storedKeys(start).flatMap((key) => {
    const text = stored(key);
    return text === null || typeof text === "string" ? [[key.slice(start.length), text] as const] : [];
  });
}

/** Each page noted where it was opened, as `page:PATH:VERSION`. */
export function pageKeysOf(version: string): string[] {
  return storedKeys("page:").filter((key) => key.endsWith(`:${version}`));
}

export function wasOpenedHere(version: string): boolean {
  return stored(`page:${location.pathname}:${version}`) !== undefined;
}

export function legacyFiles(version: string): Project["files"] {
  return Object(stored(`opened:${version}`)).files;
}

/** Gives the file's name from the path of a URL. */
export function pageNameOf(path: string): string {
  const name = path.slice(path.lastIndexOf("/") + 1) || "index.html";
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** A zip or a folder was stored with its files. A page's own files were not, but `own` may have the very same. */
function projectOf(version: string, own: Project, ownVersion: string): Project {
  const unknown = { id: version, identity: version };
  const [key] = pageKeysOf(version);
  const page = { ...unknown, isPage: true, name: pageNameOf(key?.slice(0, -version.length - 1) ?? "a page") };
  if (key && version === ownVersion) return { ...page, identity: own.identity, files: own.files, games: own.games };
  const { name, files, games } = Object(stored(`opened:${version}`));
  if (Array.isArray(files)) return { ...unknown, isPage: false, name, files, games };
  const start = `${version}:selection:`;
  const folders = storedKeys(start).map((one) => one.slice(start.length));
  return { ...page, games: folders.filter(Boolean).map((game) => ({ game, mods: [] })) };
}

export function legacyProjects(own: Project): StoredProject[] {
  const versionIn = (key: string): string[] =>
    /^page:.*:(\w+)$|^opened:(\w+)$|^(\w+):file:/.exec(key)?.slice(1).filter(Boolean) ?? [];
  const versions = new Set(storedKeys("").flatMap(versionIn));
  const ownVersion = versions.size > 0 ? versionOf(own.files ?? []) : "";
  return [...versions].map((version) => {
    const project = projectOf(version, own, ownVersion);
    const changes = editsOf(version);
    const { deleted } = withEdit(new Map(project.files), NO_WORK, changes);
    return { project, work: { ...NO_WORK, changes, deleted, date: UNKNOWN_DATE } };
  });
}

/**
 * Reads a stored game of any version. Version 0.1 kept a workbench's game in `sessionStorage`, and a step's seat inside
 * its result.
 */
export function storedRecord(key: string): PlayRecord | undefined {
  const record = Object(stored(key) ?? stored(key, "sessionStorage"));
  const { seed, answers, bots, steps } = record;
  if (typeof seed !== "string" || ![answers, bots, steps].every(Array.isArray)) return undefined;
  const withSeat = (step: RecordedStep): RecordedStep => ({ ...step, seat: step.seat ?? Object(step.result).seat });
  return { ...record, steps: steps.map(withSeat) };
}
