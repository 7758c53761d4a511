/** One open project: its files, the game in play, the tests, and which file and screen are shown. */

import { batch, computed, effect, signal } from "@preact/signals";
import type { Problem } from "../../engine/problems/problem.js";
import { applyEdit } from "../../engine/problems/text-edit.js";
import { goldenPath } from "../../engine/project/golden-path.js";
import type { PageProject } from "../page.js";
import { type ProjectFiles, whyNotAPath } from "../project/project.js";
import type { Assessed, Simulated, SimulationRequest } from "../session/balance.js";
import type { Selection } from "../session/selection.js";
import type { Edits } from "./edits.js";
import { Job } from "./job.js";
import { showMessage } from "./messages.js";
import type { DeletedFile, Project } from "./project.js";
import { Session } from "./session.js";
import { remember, remembered } from "./storage.js";
import type { TabLock } from "./tab-lock.js";
import { Testing } from "./testing.js";
import { startBranch } from "./versions.js";

type Pane = "play" | "test" | "balance";
/** A narrow window shows one of these at a time. */
export type Screen = "files" | "edit" | Pane;

/** A place in a file, either as a line and a column counted from 1, or as a range of offsets. */
export type EditorTarget = { readonly file: string } & (
  | { readonly line: number; readonly column?: number }
  | { readonly from: number; readonly to: number }
);

/** What a report on the Balance screen was worked out from. */
export interface ReportSource {
  readonly selection: Selection;
  readonly files: ProjectFiles;
}

export class Workspace {
  readonly session: Session;
  readonly testing: Testing;
  readonly balancing = new Job();
  readonly assessed = signal<(Assessed & ReportSource) | undefined>(undefined);
  readonly simulated = signal<(Simulated & ReportSource & { request: SimulationRequest }) | undefined>(undefined);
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
      if (screen === "files" || screen === "edit") this.isWidened.value = false;
      else this.pane.value = screen;
    });
  }

  toggleWidth(): void {
    this.isWidened.value = !this.isWidened.peek();
  }

  selectGame(game: string): void {
    batch(() => {
      this.session.selectGame(game);
      this.chosenFile.value = undefined;
      this.balancing.end();
      this.simulated.value = undefined;
      this.assessed.value = undefined;
    });
  }

  /** Opens a file in the editor. If a place in it is given, the cursor goes there. */
  open(where: string | EditorTarget): void {
    const file = typeof where === "string" ? where : where.file;
    if (!this.edits.files.peek().has(file)) return;
    batch(() => {
      this.chosenFile.value = file;
      this.show("edit");
      if (typeof where !== "string") this.target.value = { ...where };
    });
  }

  /** A fix applies to the text that was checked, so nothing happens if the file has been edited since. */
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

  /**
   * Restores a deleted file, and a scenario's golden file with it. A file that has taken its name is listed as deleted.
   */
  restore(file: DeletedFile): void {
    const [files, { deleted }] = [this.edits.files.peek(), this.edits.work.peek()];
    const [path] = file;
    const objection = files.has(path) ? undefined : whyNotAPath(path, files);
    const golden = deleted.find(([other]) => other !== path && other === goldenPath(path));
    const back = golden ? [file, golden] : [file];
    const replaced = [...files].filter(([one]) => back.some(([other]) => other === one));
    if (objection) showMessage({ text: `${path} cannot be restored. ${objection}`, isWarning: true });
    if (objection || !this.edits.apply(back, { deleted: [...replaced, ...deleted] })) return;
    this.open(path);
    if (replaced.length > 0)
      showMessage({ text: `Restored ${path}. The file that had its name is under “Deleted files”.` });
  }

  /** Gives the project for a downloaded workbench, which has the edited files as its own. */
  forDownload(): PageProject {
    const [files, selection] = [this.edits.files.peek(), this.session.selection.peek()];
    const identity = startBranch({ project: this.project, work: this.edits.work.peek() }, files);
    const games = [selection, ...this.project.games.filter(({ game }) => game !== selection.game)];
    return { identity, files: [...files], games };
  }

  delete(path: string): void {
    const golden = this.goldenOf(path);
    const gone = golden ? [path, golden] : [path];
    this.edits.applyWithUndo(
      gone.map((one) => [one, null]),
      { text: `Deleted ${gone.join(" and ")}.` },
    );
  }
}
