/** A project's files with the edits to them, which are stored as they are made. A read-only tab follows them. */
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { changesBetween, type FileChanges, withChanges } from "../project/changes.js";
import type { ProjectFiles } from "../project/project.js";
import { type Message, showMessage } from "./messages.js";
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
  /**
   * Whether the browser has refused to store the edits. It is tried at once, so the warning comes before any typing.
   */
  readonly storingFailed = signal(!(store("probe", true) && store("probe", undefined)));
  readonly wouldBeLost = computed(() => this.storingFailed.value && this.work.value.changes.length > 0);
  /** Whether the browser has stored the files that the project came with. It is undefined until that has been tried. */
  private hasFiles: boolean | undefined;

  constructor(
    private readonly project: Project,
    private readonly lock: TabLock,
  ) {
    this.original = new Map(project.files);
    this.currentFiles.value = this.original;
  }

  /** Replaces the work in memory, without storing it. */
  load(work: Work): void {
    const files = withChanges(this.original, work.changes);
    batch(() => {
      this.currentWork.value = work;
      if (changesBetween(this.files.peek(), files).length > 0) this.currentFiles.value = files;
    });
  }

  /** With `storesFiles`, the project's own files are stored again too, as is needed after the storage was cleared. */
  save(storesFiles = false): void {
    const { project } = this;
    const work = this.work.peek();
    const isStored = storeWork(project, work);
    if (storesFiles) this.hasFiles = undefined;
    if (work.date !== NEVER) this.hasFiles ??= storeFiles(project);
    // A page holds its own files. Their stored copy serves only other pages, so losing it loses no work.
    this.storingFailed.value = !isStored || !(project.isPage || this.hasFiles);
  }

  /** Returns whether the change was made. A read-only tab makes none. */
  update(change: (work: Work) => Work): boolean {
    if (!this.lock.allowsChange()) return false;
    this.load(change(this.work.peek()));
    this.save();
    return true;
  }

  apply(changes: FileChanges, more: Partial<Work> = {}): boolean {
    return this.update((work) => withEdit(this.original, { ...work, ...more, date: Date.now() }, changes));
  }

  /** Applies the changes, and shows a message with an Undo button. */
  applyWithUndo(changes: FileChanges, message: Message, more: Partial<Work> = {}): boolean {
    const [before, { conflicts }] = [this.files.peek(), this.work.peek()];
    if (!this.apply(changes, more)) return false;
    showMessage({
      ...message,
      actions: [["Undo", () => this.takeBack(changes, before, more.conflicts && { conflicts })]],
    });
    return true;
  }

  /** Undoes some changes, in those files that have not changed again since. */
  takeBack(changes: FileChanges, before: ProjectFiles, more?: Partial<Work>): void {
    const isAsLeft = ([path, text]: FileChanges[number]): boolean => (this.files.peek().get(path) ?? null) === text;
    const others = changes.filter((change) => !isAsLeft(change)).map(([path]) => path);
    const back: FileChanges = changes.filter(isAsLeft).map(([path]) => [path, before.get(path) ?? null]);
    if (this.apply(back, more) && others.length > 0)
      showMessage({ text: "These have changed since, so they stay as they are:", details: others });
  }

  discard(): void {
    const message = { text: "The files are as they came.", isWarning: true };
    this.applyWithUndo(changesBetween(this.files.peek(), this.original), message, { conflicts: [] });
  }
}
