/** The projects that this page can show: its own, those of other pages, and those opened from a zip or a folder. */
import { type Signal, signal } from "@preact/signals";
import { counted } from "../../engine/problems/words.js";
import type { OpenedProject } from "../project/archive.js";
import { changesBetween } from "../project/changes.js";
import { versionOf } from "../project/project.js";
import { projectOfPage } from "../this-page.js";
import { Edits } from "./edits.js";
import { pageNameOf } from "./legacy-storage.js";
import { type Message, messages, showMessage } from "./messages.js";
import { filesOf, NO_WORK, type Project, type StoredProject } from "./project.js";
import { remember, remembered, stored, watchStorage } from "./storage.js";
import { copyGames, forgetProject, otherProjects, storedWork, workKey } from "./stored-projects.js";
import { TabLock } from "./tab-lock.js";
import { inheritedWork, mayBeVersionOf, pageIdOf, unseenEdits, withMerged } from "./versions.js";
import { Workspace } from "./workspace.js";

export class Projects {
  readonly own: Project;
  readonly workspace: Signal<Workspace>;
  private closing = new AbortController();

  constructor() {
    const { identity, files, games } = projectOfPage();
    const version = versionOf(files);
    const name = pageNameOf(location.pathname);
    this.own = { id: pageIdOf(identity, version), identity, name, isPage: true, files, games };
    const lastId = remembered(`${this.own.id}:shown`) ?? remembered(`${version}:shown`);
    const last = lastId === this.own.id ? undefined : this.others.find(({ project }) => project.id === lastId);
    // Another page's project is shown only on request, so that a page never seems to have lost its own.
    this.workspace = signal(this.workspaceFor(last?.project.files && !last.project.isPage ? last.project : this.own));
    this.offerUnseenEdits();
  }

  get others(): StoredProject[] {
    return otherProjects(this.own);
  }

  /** Switches to another project, and returns whether it did. If that would lose edits, the person is asked first. */
  show(project: Project): boolean {
    const { edits, project: shown } = this.workspace.peek();
    if (shown.id === project.id) return true;
    if (edits.wouldBeLost.peek() && !confirm("Your edits are not stored, and will be lost. Go on?")) return false;
    // The buttons of old messages would act on a project that is no longer open.
    messages.value = [];
    this.workspace.value = this.workspaceFor(project);
    return true;
  }

  /** Shows a zip or a folder as a project of its own, and returns whether it did. */
  open(name: string, opened: OpenedProject): boolean {
    const files = [...opened.files];
    const id = `opened-${versionOf([[name, ""], ...files])}`;
    const games = opened.games.map((game) => ({ game, mods: [] }));
    const project: Project = { id, identity: id, ...opened.origin, name, isPage: false, files, games };
    if (!this.show(project)) return false;
    const { edits } = this.workspace.peek();
    const merge = (): void => {
      if (this.show(this.own)) this.merge({ project, work: edits.work.peek() });
    };
    const hasEdits = edits.work.peek().changes.length > 0;
    const actions: Message["actions"] = [
      ...(mayBeVersionOf(this.own, { project, work: NO_WORK }) ? [["Merge into this page", merge] as const] : []),
      ...(hasEdits ? [["Discard them", () => edits.discard()] as const] : []),
    ];
    const details = opened.leftOut.map(({ path, reason }) => `${path}: ${reason}`);
    const left = details.length > 0 ? `, and left out ${counted(details.length, "other")}` : "";
    const earlier = hasEdits ? " Your earlier edits to it are still here." : "";
    const text = `Opened ${counted(files.length, "file")} from ${name} as a project of its own${left}.${earlier}`;
    showMessage({ text, details, isWarning: details.length + actions.length > 0, actions });
    return true;
  }

  forget({ id }: Project): void {
    if (this.workspace.peek().project.id !== id || this.show(this.own)) forgetProject(id);
  }

  /** Copies another version's edits into the open project. Its games come too, unless others have been begun here. */
  merge(other: StoredProject): void {
    const { project, edits, session } = this.workspace.peek();
    const work = withMerged({ project, work: edits.work.peek() }, other);
    const changes = changesBetween(edits.files.peek(), filesOf({ project, work }));
    const text = `Merged ${other.project.name} into this project, which changed ${counted(changes.length, "file")}.`;
    const { deleted, conflicts, seen } = work;
    if (!edits.applyWithUndo(changes, { text, isWarning: true }, { deleted, conflicts, seen })) return;
    copyGames(other.project.id, project.id, true);
    session.restore();
  }

  private workspaceFor(project: Project): Workspace {
    this.closing.abort();
    this.closing = new AbortController();
    const closed = this.closing.signal;
    remember(`${this.own.id}:shown`, project.id);
    // All versions of a page share a lock, or edits could go on in one after they were merged into the next.
    const lock = new TabLock(project.isPage ? project.identity : project.id, closed);
    const edits = new Edits(project, lock);
    this.load(project, edits, lock);
    const workspace = new Workspace(project, edits, lock, closed);
    let wasHeld = lock.isHeld.peek();
    const stopFollowing = lock.isHeld.subscribe((isHeld) => {
      if (isHeld && !wasHeld) {
        this.load(project, edits, lock);
        workspace.session.restore();
      }
      wasHeld = isHeld;
    });
    closed.addEventListener("abort", stopFollowing);
    watchStorage((key) => {
      // Storage that was cleared is filled again, but a project that another tab has forgotten is closed.
      if (key === null && lock.isHeld.peek()) edits.save(true);
      if (key !== workKey(project.id) || edits.wouldBeLost.peek()) return;
      if (stored(key) === undefined && project !== this.own) this.show(this.own);
      else edits.load(storedWork(project.id) ?? NO_WORK);
    }, closed);
    return workspace;
  }

  /** Loads the stored work on a project. A page with no work of its own starts from the work on another version. */
  private load(project: Project, edits: Edits, lock: TabLock): void {
    if (edits.wouldBeLost.peek()) return;
    const isHeld = lock.isHeld.peek();
    const work = storedWork(project.id) ?? this.others.find((other) => other.project.id === project.id)?.work;
    const inherited = !work && project === this.own ? inheritedWork(project) : undefined;
    edits.load(work ?? inherited?.work ?? (project.isPage ? NO_WORK : { ...NO_WORK, date: Date.now() }));
    if (!isHeld) return;
    const hasInherited = inherited !== undefined && inherited.work.changes.length > 0;
    if (inherited) copyGames(inherited.from.project.id, project.id, hasInherited);
    if (hasInherited || !project.isPage) edits.save();
    if (hasInherited)
      showMessage({
        text: `Your earlier edits, from ${inherited.from.project.name}, are merged into this page's files.`,
        isWarning: true,
        actions: [["Leave them out", () => edits.takeBack(inherited.work.changes, edits.original, { conflicts: [] })]],
      });
  }

  private offerUnseenEdits(): void {
    const { project, edits } = this.workspace.peek();
    const other = project === this.own && unseenEdits({ project, work: edits.work.peek() });
    if (!other) return;
    const leave = (): boolean =>
      edits.update((work) => ({ ...work, seen: { ...work.seen, [other.project.id]: other.work.date } }));
    showMessage({
      text: `This browser has other edits, from ${other.project.name}, which may be a version of this project.`,
      details: other.work.changes.map(([path]) => path),
      isWarning: true,
      actions: [
        ["Merge them", () => this.merge(other)],
        ["Leave them", leave],
      ],
    });
  }
}
