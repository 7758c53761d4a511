/**
 * Every file that Rulebook writes goes through here, so that a crash leaves either the old file or the new one: a
 * temporary file is synced and then renamed. The package `write-file-atomic` is not used, as it takes a short write for
 * a whole one. It also takes over the process's signals, as does `proper-lockfile`.
 */
import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { Source } from "../engine/problems/place.js";
import { realPath, reasonOf } from "./disk.js";
import { withLock } from "./lock.js";
import { inStyleOf } from "./text-style.js";

/** A file could not be written, and is as it was. */
export class WriteError extends Error {
  constructor(path: string, reason: string) {
    super(`${path} cannot be written: ${reason}`);
  }
}

/** The file no longer holds what the writer last saw there. */
export class ChangedError extends WriteError {}

/** Golden files and pages are replaced unread, so a link with such a name must lead to a file of the same sort. */
const REPLACED_UNREAD = [/\.txt$/i, /\.html?$/i];

/** Runs a step of writing `path`, and turns the system's refusal into a WriteError. */
function writing<T>(path: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw error instanceof Error && "errno" in error ? new WriteError(path, reasonOf(error)) : error;
  }
}

/** Whether anything has this name, even a link that leads nowhere. */
export function isTaken(path: string): boolean {
  return writing(path, () => lstatSync(path, { throwIfNoEntry: false }) !== undefined);
}

/** Reads a file that is about to be replaced. It throws a WriteError if the file must be left alone. */
export function contentToReplace(path: string): Buffer | undefined {
  return writing(path, () => (modeToKeep(path) === undefined ? undefined : readFileSync(path)));
}

/** A rename ignores the old file's permissions, so they are checked here. */
function modeToKeep(path: string): number | undefined {
  if (/[\\/]$/.test(path)) throw new WriteError(path, "it names a folder");
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new WriteError(path, "it is not an ordinary file");
  if ((stats.mode & 0o222) === 0) throw new WriteError(path, "it is read-only");
  accessSync(path, constants.W_OK);
  return stats.mode;
}

function checkLink(path: string): void {
  const sort = REPLACED_UNREAD.find((ending) => ending.test(path));
  if (!sort || !lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  const target = existsSync(path) ? realpathSync(path) : readlinkSync(path);
  if (!sort.test(target)) throw new WriteError(path, `it is a link to ${target}, which is another sort of file`);
}

/** Makes a rename last through a power cut, where the system can: Windows and some network disks cannot. */
function syncFolder(folder: string): void {
  try {
    const descriptor = openSync(folder, "r");
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } catch {}
}

function temporaryIn(folder: string): string {
  mkdirSync(folder, { recursive: true });
  return join(folder, `.rulebook-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
}

/** Writes and syncs a temporary file, which `rename` then puts in place. */
function replace(path: string, content: string | Uint8Array, rename: (from: string, to: string) => void): void {
  const mode = modeToKeep(path);
  const target = realPath(path);
  const folder = dirname(target);
  const temporary = temporaryIn(folder);
  try {
    writeFileSync(temporary, content, { flag: "wx", flush: true, mode });
    if (mode !== undefined) chmodSync(temporary, mode);
    rename(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
  syncFolder(folder);
}

export function writeWhole(path: string, content: string | Uint8Array): void {
  writing(path, () => {
    checkLink(path);
    replace(path, content, renameSync);
  });
}

/** A file that is too large to hold in memory, and so is written piece by piece. The old file stays until `finish`. */
export class GrowingFile {
  private readonly temporary: string;

  constructor(private readonly path: string) {
    this.temporary = writing(path, () => {
      const mode = modeToKeep(path);
      const temporary = temporaryIn(dirname(realPath(path)));
      writeFileSync(temporary, "", { flag: "wx", mode });
      if (mode !== undefined) chmodSync(temporary, mode);
      return temporary;
    });
  }

  /** Replaces all that has been written so far. */
  begin(text: string): void {
    writing(this.path, () => writeFileSync(this.temporary, text));
  }

  add(text: string): void {
    writing(this.path, () => writeFileSync(this.temporary, text, { flag: "a" }));
  }

  finish(): void {
    writing(this.path, () => {
      writeFileSync(this.temporary, "", { flag: "a", flush: true });
      renameSync(this.temporary, realPath(this.path));
      syncFolder(dirname(this.temporary));
    });
  }

  /** Call this in the end, whether or not `finish` was reached. */
  close(): void {
    rmSync(this.temporary, { force: true });
  }
}

/** Reads the first bytes of a file that is about to be replaced. They are empty if there is no file. */
export function startToReplace(path: string, length: number): string {
  return writing(path, () => {
    if (modeToKeep(path) === undefined) return "";
    const [descriptor, bytes] = [openSync(path, "r"), Buffer.alloc(length)];
    try {
      return bytes.toString("utf8", 0, readSync(descriptor, bytes));
    } finally {
      closeSync(descriptor);
    }
  });
}

/** Writes a new, short-lived file that only this user can read. */
export function writePrivate(path: string, content: string): void {
  writing(path, () => writeFileSync(path, content, { flag: "wx", mode: 0o600 }));
}

/** Writes a file that other processes may write too. It throws a ChangedError if the file holds more than `seen`. */
export function writeIfUnchanged(path: string, content: Uint8Array, seen: Uint8Array | undefined): void {
  const rename = (from: string, to: string): void =>
    withLock(to, () => {
      const now = contentToReplace(path);
      if (now?.length && !(seen && now.equals(seen))) throw new ChangedError(path, "something else has changed it");
      renameSync(from, to);
    });
  writing(path, () => replace(path, content, rename));
}

/** Writes under the first free numbered name, even if other processes are racing for it, and returns that name. */
export function writeNew(nameOf: (number: number) => string, content: Uint8Array): string {
  for (let number = 1; ; number++) {
    const path = nameOf(number);
    if (isTaken(path)) continue;
    try {
      writeIfUnchanged(path, content, undefined);
      return path;
    } catch (error) {
      if (!(error instanceof ChangedError)) throw error;
    }
  }
}

/** Writes an updated golden file, or an updated scenario that holds its own transcript. */
export function writeUpdate(scenario: string, { file, text }: Source): void {
  const old = file === scenario ? contentToReplace(file) : undefined;
  writeWhole(file, old ? inStyleOf(old, text) : text);
}
