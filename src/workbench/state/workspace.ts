/** One project on the workbench: its files, the game in play, the tests, and what is on show. */

import { batch, computed, effect, signal } from "@preact/signals";
import type { Problem } from "../../engine/problems/problem.js";
import { applyEdit } from "../../engine/problems/text-edit.js";
import { goldenPath } from "../../engine/project/golden-path.js";
import type { PageProject } from "../page.js";
import { type ProjectFiles, whyNotAPath } from "../project/project.js";
import type { Balance, BalanceRequest } from "../session/balance.js";
import type { Edits } from "./edits.js";
import { Job } from "./job.js";
import { tell } from "./messages.js";
import type { DeletedFile, Project } from "./project.js";
import { Session } from "./session.js";
import { remember, remembered } from "./storage.js";
import type { TabLock } from "./tab-lock.js";
import { Testing } from "./testing.js";
import { startBranch } from "./versions.js";

export type Pane = "play" | "test" | "balance";
/** A narrow window shows one of these at a time. */
export type Screen = "files" | "edit" | Pane;

/** A line and a column as problems count them, or a stretch as offsets. */
export type EditorTarget = { readonly file: string } & (
  | { readonly line: number; readonly column?: number }
  | { readonly from: number; readonly to: number }
);

export class Workspace {
  readonly session: Session;
  readonly testing: Testing;
  readonly balancing = new Job();
  readonly balance = signal<{ result: Balance; request: BalanceRequest; files: ProjectFiles } | undefined>(undefined);
  /** The files that edits are compared with, once the person has chosen others than those that the project came with. */
  readonly baseline = signal<ProjectFiles | undefined>(undefined);
  readonly pane = signal<Pane>("play");
  readonly screen = signal<Screen>("play");
  /** Whether the pane has the whole of a wide window. */
  readonly isWidened = signal(false);
  /** Where the editor is asked to go. */
  readonly target = signal<EditorTarget | undefined>(undefined);
  private readonly chosenFile = signal<string | undefined>(undefined);
  /** The file in the editor. */
  readonly file = computed(() => {
    const chosen = this.chosenFile.value;
    return chosen !== undefined && this.edits.files.value.has(chosen) ? chosen : undefined;
  });

  constructor(
    readonly project: Project,
    readonly edits: Edits,
    readonly lock: TabLock,
    closed: AbortSignal,
  ) {
    const { id, games } = project;
    const { files, original } = edits;
    const last = remembered(`${id}:editing`);
    this.chosenFile.value = typeof last === "string" ? last : undefined;
    this.session = new Session({ id, games, files, original, lock, file: this.file }, closed);
    this.testing = new Testing(this.edits, this.session, closed);
    let shownGame = this.session.selection.peek().game;
    const stopFollowing = effect(() => {
      const { outline, games } = this.session;
      const choices = games.value?.all.length === 0 ? [...files.value.keys()] : outline.value?.files;
      const first = choices?.filter((path) => files.value.has(path));
      const isOtherGame = outline.value !== undefined && outline.value.folder !== shownGame;
      shownGame = outline.value?.folder ?? shownGame;
      if (this.file.value === undefined || (isOtherGame && !first?.includes(this.file.value)))
        this.chosenFile.value = first?.find((path) => /(^|\/)game\.yaml$/.test(path)) ?? first?.[0];
      remember(`${id}:editing`, this.file.value);
    });
    const warn = (event: Event): void => {
      if (edits.wouldBeLost.peek()) event.preventDefault();
    };
    window.addEventListener("beforeunload", warn, { signal: closed });
    closed.addEventListener("abort", () => {
      stopFollowing();
      this.balancing.end();
    });
  }

  show(screen: Screen): void {
    batch(() => {
      this.screen.value = screen;
      if (screen === "files" || screen === "edit") this.widen(false);
      else this.pane.value = screen;
    });
  }

  widen(isWidened: boolean): void {
    this.isWidened.value = isWidened;
  }

  selectGame(game: string): void {
    batch(() => {
      this.session.selectGame(game);
      this.chosenFile.value = undefined;
      this.balancing.end();
      this.balance.value = undefined;
    });
  }

  /** Shows a file, and with a target in it, puts the cursor there. */
  open(where: string | EditorTarget): void {
    const file = typeof where === "string" ? where : where.file;
    if (!this.edits.files.peek().has(file)) return;
    batch(() => {
      this.chosenFile.value = file;
      this.show("edit");
      if (typeof where !== "string") this.target.value = { ...where };
    });
  }

  /** A fix is for the text that was checked, so it waits if there has been an edit since. */
  fix({ file, line, column, fix }: Problem): void {
    const text = this.edits.files.peek().get(file);
    if (!fix || text === undefined || text !== this.session.checked.peek()?.files.get(file)) return;
    this.open({ file, line, column });
    this.edits.apply([[file, applyEdit(text, fix)]]);
  }

  /** A scenario's golden file, which goes wherever the scenario does. */
  goldenOf(path: string): string | undefined {
    const isScenario = this.session.outline.value?.scenarios.includes(path);
    return isScenario && this.edits.files.value.has(goldenPath(path)) ? goldenPath(path) : undefined;
  }

  /** A scenario comes back with its golden file. A file that has the name by now is listed as deleted in its turn. */
  restore(file: DeletedFile): void {
    const [files, { deleted }] = [this.edits.files.peek(), this.edits.work.peek()];
    const [path] = file;
    const objection = files.has(path) ? undefined : whyNotAPath(path, files);
    const golden = deleted.find(([other]) => other !== path && other === goldenPath(path));
    const back = golden ? [file, golden] : [file];
    const replaced = [...files].filter(([one]) => back.some(([other]) => other === one));
    if (objection) tell({ text: `${path} cannot be restored. ${objection}`, isWarning: true });
    if (objection || !this.edits.apply(back, { deleted: [...replaced, ...deleted] })) return;
    this.open(path);
    if (replaced.length > 0) tell({ text: `Restored ${path}. The file that had its name is under “Deleted files”.` });
  }

  /** The project for a workbench that has the edited files as its own. */
  forDownload(): PageProject {
    const [files, selection] = [this.edits.files.peek(), this.session.selection.peek()];
    const identity = startBranch({ project: this.project, work: this.edits.work.peek() }, files);
    const games = [selection, ...this.project.games.filter(({ game }) => game !== selection.game)];
    return { identity, files: [...files], games };
  }

  delete(path: string): void {
    const golden = this.goldenOf(path);
    const gone = golden ? [path, golden] : [path];
    this.edits.applyAndTell(
      gone.map((one) => [one, null]),
      { text: `Deleted ${gone.join(" and ")}.` },
    );
  }
}
