/** The projects that this page can show: its own, and those that were opened from a zip or a folder. */
import { type Signal, signal } from "@preact/signals";
import type { PageProject } from "../page.js";
import { idOf, projectOfPage } from "../this-page.js";
import { forgetStored, storedEdits } from "./edits.js";
import { tell } from "./messages.js";
import { remember, remembered, store, stored, storedKeys, watchStorage } from "./storage.js";
import { Workspace } from "./workspace.js";

export interface Project extends PageProject {
  readonly id: string;
  /** The zip or the folder that it came from. The page's own has none. */
  readonly name?: string;
}

function isProject(value: unknown): value is Project {
  const { id, name, files, games } = Object(value);
  return typeof id === "string" && typeof name === "string" && Array.isArray(files) && Array.isArray(games);
}

export class Projects {
  readonly own: Project;
  readonly workspace: Signal<Workspace>;
  private closing = new AbortController();

  constructor() {
    const project = projectOfPage();
    this.own = { ...project, id: idOf(project.files) };
    const last = stored(`opened:${remembered(`${this.own.id}:shown`)}`);
    this.workspace = signal(this.workspaceFor(isProject(last) ? last : this.own, true));
    this.offerEarlierEdits();
    watchStorage((key) => {
      const { project: shown } = this.workspace.peek();
      if (shown.name === undefined) return;
      // Storage that was cleared is filled again, but a project that another tab has forgotten is closed.
      if (key === null) this.keep(shown);
      else if (key === `opened:${shown.id}` && stored(key) === undefined) this.show(this.own);
    }, new AbortController().signal);
  }

  get opened(): Project[] {
    return storedKeys("opened:")
      .map((key) => stored(key))
      .filter(isProject);
  }

  /** The project that was on show keeps its edits. Where it cannot, the person is asked, and may say no. */
  show(project: Project): boolean {
    if (this.workspace.peek().wouldLoseEdits && !confirm("Your edits are not stored, and will be lost. Go on?"))
      return false;
    this.workspace.value = this.workspaceFor(project, this.keep(project));
    return true;
  }

  forget({ id }: Project): void {
    if (this.workspace.peek().project.id === id) this.show(this.own);
    store(`opened:${id}`, undefined);
    if (id !== this.own.id) forgetStored(id);
  }

  /** Notes it as the one on show, and tells whether a reload would bring it back. */
  private keep(project: Project): boolean {
    remember(`${this.own.id}:shown`, project.id);
    return project === this.own || store(`opened:${project.id}`, project);
  }

  private workspaceFor(project: Project, isStored: boolean): Workspace {
    this.closing.abort();
    this.closing = new AbortController();
    return new Workspace(project, isStored, this.closing.signal);
  }

  /** Edits belong to the files that they were made to, so a page that is written again with others starts without. */
  private offerEarlierEdits(): void {
    const here = `page:${location.pathname}:`;
    store(here + this.own.id, true);
    for (const key of storedKeys(here)) {
      const id = key.slice(here.length);
      const edits = storedEdits(id);
      if (id === this.own.id || edits.length === 0) continue;
      const settle = (): boolean => store(key, undefined);
      const bringIn = (): void => {
        if (this.workspace.peek().project !== this.own && !this.show(this.own)) return;
        this.workspace.peek().edits.applyAndTell(edits, { text: "The earlier edits replaced those files." });
        settle();
      };
      tell({
        text: "This browser has edits that were made to an earlier version of this page.",
        details: edits.map(([path]) => path),
        isWarning: true,
        actions: [
          ["Use those files", bringIn],
          ["Leave them", settle],
        ],
      });
    }
  }
}
