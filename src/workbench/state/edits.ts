/** A project's files with the edits to them, which are stored as they are made. A read-only tab follows them. */
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { changesBetween, type FileChanges, withChanges } from "../project/changes.js";
import type { ProjectFiles } from "../project/project.js";
import { type Message, tell } from "./messages.js";
import { NEVER, NO_WORK, type Project, type Work, withEdit } from "./project.js";
import { store } from "./storage.js";
import { storeFiles, storeWork } from "./stored-projects.js";
import type { TabLock } from "./tab-lock.js";

export class Edits {
  readonly original: ProjectFiles;
  private readonly currentWork = signal(NO_WORK);
  private readonly currentFiles = signal<ProjectFiles>(new Map());
  readonly work: ReadonlySignal<Work> = this.currentWork;
  readonly files: ReadonlySignal<ProjectFiles> = this.currentFiles;
  /** Whether a reload would lose anything that there is, or that may be typed. */
  readonly isUnstored = signal(!(store("probe", true) && store("probe", undefined)));
  readonly wouldBeLost = computed(() => this.isUnstored.value && this.work.value.changes.length > 0);
  /** Whether the browser took the files that the project came with, once that has been tried. */
  private hasFiles: boolean | undefined;

  constructor(
    private readonly project: Project,
    private readonly lock: TabLock,
  ) {
    this.original = new Map(project.files);
    this.currentFiles.value = this.original;
  }

  /** Shows some work, and does not store it. */
  load(work: Work): void {
    const files = withChanges(this.original, work.changes);
    batch(() => {
      this.currentWork.value = work;
      if (changesBetween(this.files.peek(), files).length > 0) this.currentFiles.value = files;
    });
  }

  /** With `isAfresh`, the project's files are stored again too, as the browser's data may have been cleared. */
  save(isAfresh = false): void {
    const { project } = this;
    const work = this.work.peek();
    const isStored = storeWork(project, work);
    if (isAfresh) this.hasFiles = undefined;
    if (work.date !== NEVER) this.hasFiles ??= storeFiles(project);
    // A page has its own files, and their copy only serves other pages.
    this.isUnstored.value = !isStored || !(project.isPage || this.hasFiles);
  }

  /** It tells whether the change was made, which it is not in a read-only tab. */
  update(change: (work: Work) => Work): boolean {
    if (!this.lock.allowsChange()) return false;
    this.load(change(this.work.peek()));
    this.save();
    return true;
  }

  apply(changes: FileChanges, more: Partial<Work> = {}): boolean {
    return this.update((work) => withEdit(this.original, { ...work, ...more, date: Date.now() }, changes));
  }

  /** The message offers to take the changes back. */
  applyAndTell(changes: FileChanges, message: Message, more: Partial<Work> = {}): boolean {
    const [before, { conflicts }] = [this.files.peek(), this.work.peek()];
    if (!this.apply(changes, more)) return false;
    tell({ ...message, actions: [["Undo", () => this.takeBack(changes, before, more.conflicts && { conflicts })]] });
    return true;
  }

  /** Undoes some changes, in those files that have not changed again since. */
  takeBack(changes: FileChanges, before: ProjectFiles, more?: Partial<Work>): void {
    const isAsLeft = ([path, text]: FileChanges[number]): boolean => (this.files.peek().get(path) ?? null) === text;
    const others = changes.filter((change) => !isAsLeft(change)).map(([path]) => path);
    const back: FileChanges = changes.filter(isAsLeft).map(([path]) => [path, before.get(path) ?? null]);
    if (this.apply(back, more) && others.length > 0)
      tell({ text: "These have changed since, so they stay as they are:", details: others });
  }

  discard(): void {
    const message = { text: "The files are as they came.", isWarning: true };
    this.applyAndTell(changesBetween(this.files.peek(), this.original), message, { conflicts: [] });
  }
}
