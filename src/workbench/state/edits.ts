/**
 * A project's files, with the edits to them. Each edited file has a key of its own in the browser's storage, and every
 * tab follows the others, so that they share one project and none replaces what it has not seen.
 */
import { type ReadonlySignal, signal } from "@preact/signals";
import { type FileChanges, withChanges } from "../../library/project/changes.js";
import type { ProjectFiles } from "../../library/project/project.js";
import { type Message, tell } from "./messages.js";
import { parsed, rawStored, store, stored, storedKeys, watchStorage } from "./storage.js";

const CONFLICTS = "conflicts";

const keyOf = (id: string, path: string): string => `${id}:file:${path}`;

/** A text, or null for a file that was deleted. */
function isEdit(value: unknown): value is string | null {
  return value === null || typeof value === "string";
}

export function storedEdits(id: string): FileChanges {
  return storedKeys(keyOf(id, "")).flatMap((key) => {
    const edit = stored(key);
    return isEdit(edit) ? [[key.slice(keyOf(id, "").length), edit] as const] : [];
  });
}

export function forgetStored(id: string): void {
  for (const key of storedKeys(`${id}:`)) store(key, undefined);
}

export class Edits {
  private readonly current = signal<ProjectFiles>(new Map());
  /** The files whose edits the browser would not take. */
  readonly unstored = signal<ReadonlySet<string>>(new Set());
  /** What this tab last saw in storage for each file. */
  private readonly seen = new Map<string, string | null>();
  private readonly followed = new Set<string>();

  constructor(
    readonly id: string,
    readonly original: ProjectFiles,
    closed: AbortSignal,
  ) {
    const edits = storedEdits(id);
    for (const [path] of edits) this.seen.set(path, rawStored(keyOf(id, path)));
    this.current.value = edits.length > 0 ? withChanges(original, edits) : original;
    watchStorage((key, replaced) => {
      if (key === null) this.storeAgain();
      else if (key.startsWith(keyOf(id, ""))) this.follow(key.slice(keyOf(id, "").length), replaced);
    }, closed);
  }

  get files(): ReadonlySignal<ProjectFiles> {
    return this.current;
  }

  apply(changes: FileChanges): void {
    const overtaken = changes.flatMap(([path, text]): FileChanges => {
      const raw = rawStored(keyOf(this.id, path));
      const theirs = raw === (this.seen.get(path) ?? null) ? undefined : parsed(raw);
      return typeof theirs === "string" && theirs !== text ? [[path, theirs]] : [];
    });
    this.current.value = withChanges(this.current.peek(), changes);
    this.keep(changes.map(([path]) => path));
    for (const [path, text] of overtaken) this.setAside(path, text);
  }

  /** The message offers to take the changes back, in those files that have not changed again by then. */
  applyAndTell(changes: FileChanges, message: Message): void {
    const before = this.current.peek();
    const undo = (): void => {
      const isAsLeft = ([path, text]: FileChanges[number]): boolean => (this.current.peek().get(path) ?? null) === text;
      const others = changes.filter((change) => !isAsLeft(change)).map(([path]) => path);
      this.apply(changes.filter(isAsLeft).map(([path]) => [path, before.get(path) ?? null]));
      if (others.length > 0) tell({ text: "These have changed since, so they stay as they are:", details: others });
    };
    this.apply(changes);
    tell({ ...message, actions: [["Undo", undo]] });
  }

  /** Whether a file's text is another tab's work. */
  isFromOtherTab(path: string): boolean {
    return this.followed.has(path);
  }

  /** It also tries again what was refused before. A rename's old file stays stored until its new one is. */
  private keep(paths: readonly string[]): void {
    const [files, waiting] = [this.current.peek(), this.unstored.peek()];
    const isRefused = (path: string): boolean => {
      const text = files.get(path);
      const isStored = store(keyOf(this.id, path), text === this.original.get(path) ? undefined : (text ?? null));
      this.seen.set(path, rawStored(keyOf(this.id, path)));
      return !isStored && text !== this.original.get(path);
    };
    for (const path of paths) this.followed.delete(path);
    const all = [...new Set([...paths, ...waiting])];
    const writes = all.filter((path) => files.has(path)).filter(isRefused);
    const isHeld = (path: string): boolean => writes.some((write) => waiting.has(path) || paths.includes(write));
    const deletions = all.filter((path) => !files.has(path) && (isHeld(path) || isRefused(path)));
    if (writes.length + deletions.length + waiting.size > 0) this.unstored.value = new Set([...writes, ...deletions]);
  }

  /** The browser's data was cleared under this tab, which still has the edits. */
  private storeAgain(): void {
    this.keep([...this.seen.keys()]);
  }

  /** Takes on another tab's version of a file. `replaced` is what that tab wrote over. */
  private follow(path: string, replaced: string | null): void {
    const raw = rawStored(keyOf(this.id, path));
    const seen = this.seen.get(path) ?? null;
    if (raw === seen) return;
    const own = this.current.peek().get(path);
    const edit = parsed(raw);
    const theirs = isEdit(edit) ? edit : (this.original.get(path) ?? null);
    const isUnseenThere = this.unstored.peek().has(path) || (seen !== null && replaced !== seen);
    this.seen.set(path, raw);
    this.followed.add(path);
    this.current.value = withChanges(this.current.peek(), [[path, theirs]]);
    if (isUnseenThere && own !== undefined && own !== theirs) this.setAside(path, own);
  }

  /** Two tabs changed one file at once. The version that lost is kept where no game reads it. */
  private setAside(path: string, text: string | null): void {
    const files = this.current.peek();
    let number = 1;
    while (files.has(`${CONFLICTS}/${number}/${path}`)) number++;
    const aside = `${CONFLICTS}/${number}/${path}`;
    this.apply([[aside, text]]);
    tell({ text: `Two tabs changed ${path} at once. The other version is kept as ${aside}.`, isWarning: true });
  }
}
