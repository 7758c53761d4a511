/** One project on the workbench: its files, the game in play, the tests, and what is on show. */

import { batch, computed, effect, signal } from "@preact/signals";
import { isYaml } from "../../content/find.js";
import type { Balance, BalanceRequest } from "../../library/live/balance.js";
import { modsFolder } from "../../library/live/new-file.js";
import { changesBetween, type FileChanges } from "../../library/project/changes.js";
import type { ProjectFiles } from "../../library/project/project.js";
import type { Problem } from "../../problems/problem.js";
import { applyEdit } from "../../problems/text-edit.js";
import { goldenPath } from "../../scenario/golden-path.js";
import type { PageProject } from "../page.js";
import { Edits } from "./edits.js";
import { Job } from "./job.js";
import { Session } from "./session.js";
import { remember, remembered, store } from "./storage.js";
import { Testing } from "./testing.js";

export type Pane = "play" | "test" | "balance";
/** A narrow window shows one of these at a time. */
export type Screen = "files" | "edit" | Pane;

/** A line and a column as problems count them, or a stretch as offsets. */
export type EditorTarget = { readonly file: string } & (
  | { readonly line: number; readonly column?: number }
  | { readonly from: number; readonly to: number }
);

export class Workspace {
  readonly edits: Edits;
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
  /** From the files as they came to those of now. */
  readonly changes = computed(() => changesBetween(this.edits.original, this.edits.files.value));
  /** Whether a reload would lose anything that there is, or that may be typed. */
  readonly isUnstored = computed(() => !this.canStore || this.edits.unstored.value.size > 0);
  private readonly canStore: boolean;

  constructor(
    readonly project: PageProject & { readonly id: string; readonly name?: string },
    isStored: boolean,
    closed: AbortSignal,
  ) {
    const { id, games } = project;
    this.canStore = isStored && store("probe", true) && store("probe", undefined);
    this.edits = new Edits(id, new Map(project.files), closed);
    const { files, original } = this.edits;
    const last = remembered(`${id}:editing`);
    this.chosenFile.value = typeof last === "string" ? last : undefined;
    this.session = new Session({ id, games, files, original, file: this.file }, closed);
    this.testing = new Testing(this.edits, this.session, closed);
    const stopFollowing = effect(() => {
      const first = this.session.outline.value?.files.filter((path) => files.value.has(path));
      if (this.file.value === undefined)
        this.chosenFile.value = first?.find((path) => /(^|\/)game\.yaml$/.test(path)) ?? first?.[0];
      remember(`${id}:editing`, this.file.value);
    });
    const warn = (event: Event): void => {
      if (this.wouldLoseEdits) event.preventDefault();
    };
    window.addEventListener("beforeunload", warn, { signal: closed });
    closed.addEventListener("abort", () => {
      stopFollowing();
      this.balancing.end();
    });
  }

  get wouldLoseEdits(): boolean {
    return this.isUnstored.peek() && this.changes.peek().length > 0;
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

  rename(from: string, to: string): void {
    const [files, golden] = [this.edits.files.peek(), this.goldenOf(from)];
    const { game, mods } = this.session.selection.peek();
    const isStillMod = isYaml(to) && to.startsWith(`${modsFolder(game)}/`);
    const moves = [[from, to], ...(golden && !files.has(goldenPath(to)) ? [[golden, goldenPath(to)]] : [])];
    batch(() => {
      this.edits.apply(
        moves.flatMap(
          ([old, next]): FileChanges => [
            [next, files.get(old) ?? ""],
            [old, null],
          ],
        ),
      );
      this.session.select({ game, mods: mods.flatMap((mod) => (mod !== from ? [mod] : isStillMod ? [to] : [])) });
      this.open(to);
    });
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
