/**
 * Decides which stored projects are versions of one another, and merges their edits. For example, a student's edits to
 * week1.html come into the teacher's week1-fixed.html. A merge copies the edits, so the older version stays as it was.
 */
import type { ZipOrigin } from "../project/archive.js";
import { withChanges } from "../project/changes.js";
import { type Fingerprint, fingerprintOf, isMostlyIn } from "../project/merge.js";
import { type ProjectFiles, versionOf } from "../project/project.js";
import { mergeAcrossRenames } from "../project/renames.js";
import { wasOpenedHere } from "./legacy-storage.js";
import { filesOf, NO_WORK, type Project, type StoredProject, type Work, withEdit } from "./project.js";
import { randomName, store, stored } from "./storage.js";
import { otherProjects, storedWork, storeWork } from "./stored-projects.js";

export function pageIdOf(identity: string, version: string): string {
  return `page-${identity}-${version}`;
}

/**
 * Gives the identity for a workbench that is downloaded with these files. They hold someone's edits, so the page starts
 * a branch of the project. Its identity is the project's with a name for this browser added, as in `project/browser`.
 */
export function startBranch({ project, work }: StoredProject, files: ProjectFiles): string {
  const browser = String(stored("browser") ?? randomName());
  store("browser", browser);
  const identity = project.identity.endsWith(`/${browser}`) ? project.identity : `${project.identity}/${browser}`;
  const id = pageIdOf(identity, versionOf(files));
  const seen = { ...work.seen, [project.id]: work.date };
  // In this browser the page is a backup, so it must open as it was, and not take in the edits that are made later.
  if (!storedWork(id)) storeWork({ ...project, id, identity, isPage: true }, { ...NO_WORK, seen });
  return identity;
}

export function zipOriginOf(project: Project): ZipOrigin {
  return { identity: project.identity, base: baseOf(project) };
}

/** Whether a project is another version of `other`, or a branch of one. */
function descendsFrom(project: Project, other: Project): boolean {
  return `${project.identity}/`.startsWith(`${other.identity}/`);
}

/** A project that was moved to another folder has another identity, but the same games and mostly the same lines. */
function isAlike(project: Project, other: StoredProject): boolean {
  if (!other.project.games.some(({ game }) => project.games.some((own) => own.game === game))) return false;
  const own = new Map(project.files);
  const shared = [...(other.project.files ?? filesOf(other))].filter(([path]) => own.has(path));
  return shared.length === 0 || isMostlyIn(fingerprintOf(shared), fingerprintOf(own));
}

/** Whether to offer to merge the other project into this one. */
export function mayBeVersionOf(project: Project, other: StoredProject): boolean {
  const [root, otherRoot] = [project, other.project].map(({ identity }) => identity.split("/")[0]);
  return root === otherRoot || isAlike(project, other);
}

/** Describes the files that a project's edits began with, as far as they are known. */
function baseOf({ isPage, files, base }: Project): Fingerprint {
  return base ?? fingerprintOf(isPage ? (files ?? []) : []);
}

/** Merges the work on another version into the work on a project. */
export function withMerged({ project, work }: StoredProject, other: StoredProject): Work {
  const original = new Map(project.files);
  // Another branch has edits built into its files. With those as the base, this project would seem to have undone them.
  const isOtherBranch = other.project.identity.includes("/") && !descendsFrom(project, other.project);
  const known = isOtherBranch ? {} : baseOf(other.project);
  const current = withChanges(original, work.changes);
  // A file that was deleted or renamed there goes here too, even if what it held there is not known.
  const gone = new Set(other.work.changes.filter(([, text]) => text === null).map(([path]) => path));
  const base = { ...fingerprintOf([...current].filter(([path]) => gone.has(path))), ...known };
  const { changes, conflicts } = mergeAcrossRenames(base, filesOf(other), current);
  const both = {
    ...work,
    deleted: [...work.deleted, ...other.work.deleted],
    conflicts: [...work.conflicts, ...other.work.conflicts, ...conflicts],
    seen: { ...other.work.seen, ...work.seen, [other.project.id]: other.work.date },
  };
  return withEdit(original, both, changes);
}

/**
 * Gives the work that a page starts with when it is first opened, which comes from the version that was edited last.
 */
export function inheritedWork(own: Project): { from: StoredProject; work: Work } | undefined {
  const pages = otherProjects(own).filter(({ project }) => project.isPage);
  // A page of version 0.1 had no identity, so it is known by its path.
  const legacy = pages.filter((page) => wasOpenedHere(page.project.id) && isAlike(own, page));
  const from =
    pages.find(({ project }) => descendsFrom(own, project)) ??
    legacy.find(({ work }) => work.changes.length > 0) ??
    legacy.at(0);
  return from && { from, work: withMerged({ project: own, work: { ...NO_WORK, date: from.work.date } }, from) };
}

/**
 * Finds the latest edits in another page that may be meant for this one, and that the person has not been asked about.
 */
export function unseenEdits({ project, work }: StoredProject): StoredProject | undefined {
  return otherProjects(project).find((other) => {
    const { changes, date, seen } = other.work;
    const isSeen = work.seen[other.project.id] === date || seen[project.id] === date;
    return other.project.isPage && changes.length > 0 && !isSeen && mayBeVersionOf(project, other);
  });
}
