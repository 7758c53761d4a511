/** Runs the open game's scenarios and checks after each edit, in a second worker, so that play never waits for them. */

import { computed, effect, signal } from "@preact/signals";
import { distinct, type Problem } from "../../engine/problems/problem.js";
import { counted } from "../../engine/problems/words.js";
import type { MutateReport } from "../../tools/mutate/mutate.js";
import type { GameOutline } from "../project/outline.js";
import type { ProjectFiles } from "../project/project.js";
import { scenariosFolder } from "../session/new-file.js";
import type { Attempt } from "../session/notice.js";
import type { SuiteView } from "../session/suite-view.js";
import { WorkerClient } from "../worker/client.js";
import type { Edits } from "./edits.js";
import { Job } from "./job.js";
import { showMessage } from "./messages.js";
import type { Session } from "./session.js";

/** A result, with the game and the files that it was worked out from. */
interface RunResult<T> {
  readonly result: T;
  readonly game: string;
  readonly files: ProjectFiles;
}

export class Testing {
  private readonly lastSuite = signal<RunResult<Attempt<SuiteView>> | undefined>(undefined);
  private readonly lastProblems = signal<RunResult<readonly Problem[]> | undefined>(undefined);
  private readonly lastMutation = signal<RunResult<MutateReport> | undefined>(undefined);
  readonly suite = computed(() => this.ofThisGame(this.lastSuite.value));
  readonly counts = computed(() => {
    const suite = this.suite.value?.result;
    const { passed = [], causes = [] } = suite && "value" in suite ? suite.value : {};
    return { passed: passed.length, failed: causes.flatMap(({ scenarios }) => scenarios).length };
  });
  /** A survivor counts as caught only while the scenario that was written for it is there. */
  readonly mutation = computed(() => {
    const mutation = this.ofThisGame(this.lastMutation.value);
    if (!mutation) return undefined;
    const survivors = mutation.result.survivors.map((one) =>
      one.caughtBy && !this.edits.files.value.has(one.caughtBy) ? { ...one, caughtBy: undefined } : one,
    );
    return { ...mutation, result: { ...mutation.result, survivors } };
  });
  readonly isRunning = computed(() => this.suite.value?.files !== this.edits.files.value);
  private readonly isAccepting = signal(false);
  /** Only the results of the files as they are can be accepted, and only once. */
  readonly canAccept = computed(
    () => !this.isRunning.value && !this.isAccepting.value && this.session.lock.isHeld.value,
  );
  readonly mutating = new Job();
  private readonly worker = new WorkerClient();
  private runs = 0;

  /**
   * The problems that the play screen's worker has just found, and those that this worker found in files that have not
   * changed since.
   */
  readonly problems = computed<readonly Problem[]>(() => {
    const [quick, whole] = [this.session.checked.value, this.ofThisGame(this.lastProblems.value)];
    const standing = whole?.result.filter(({ file }) => whole.files.get(file) === quick?.files.get(file)) ?? [];
    const all = distinct([
      ...(quick?.problems ?? []),
      ...standing,
      ...(this.session.playing.value?.view.warnings ?? []),
    ]);
    return [
      ...all.filter(({ severity }) => severity === "error"),
      ...all.filter(({ severity }) => severity !== "error"),
    ];
  });

  constructor(
    private readonly edits: Edits,
    private readonly session: Session,
    closed: AbortSignal,
  ) {
    let begun: { game: string; files: ProjectFiles } | undefined;
    const stopFollowing = effect(() => {
      const [files, game] = [session.games.value?.files, session.outline.value];
      if (!files || !game || (begun?.files === files && begun.game === game.folder)) return;
      if (begun?.game !== game.folder) this.mutating.end();
      begun = { game: game.folder, files };
      void this.run(game, files);
    });
    // A run on files that have changed would only take a core from the play screen.
    const stopCancelling = edits.files.subscribe(() => {
      this.runs++;
      begun = undefined;
      void this.worker.cancel();
    });
    closed.addEventListener("abort", () => {
      stopCancelling();
      stopFollowing();
      this.runs++;
      this.worker.end();
      this.mutating.end();
    });
  }

  async accept(scenarios: readonly string[]): Promise<void> {
    const files = this.edits.files.peek();
    if (!this.canAccept.peek()) return;
    this.isAccepting.value = true;
    const result = await this.worker
      .ask(files, (service) => service.accept(scenarios))
      .finally(() => {
        this.isAccepting.value = false;
      });
    if (!result || files !== this.edits.files.peek())
      showMessage({ text: "The files changed meanwhile, so nothing was accepted." });
    else if ("notice" in result) showMessage({ text: result.notice.message, isWarning: true });
    else {
      const { written, warnings } = result.value;
      const details = warnings.filter(({ code }) => code === "now-refused").map((one) => `${one.file}: ${one.message}`);
      const text = `Accepted ${counted(scenarios.length, "scenario")}.`;
      this.edits.applyWithUndo(written, { text, details, isWarning: details.length > 0 });
    }
  }

  /** Runs `mutate`. With `writes`, scenarios that catch the survivors are added to the project. */
  async mutate(writes: boolean): Promise<void> {
    const [files, game] = [this.edits.files.peek(), this.session.outline.peek()];
    if (!game) return;
    const folder = writes ? `${scenariosFolder(game.folder)}/more` : undefined;
    const result = await this.mutating.run(files, (service, onProgress) => service.mutate(game, folder, onProgress));
    if (!result) return;
    const { report, written } = result;
    this.lastMutation.value = { result: report, game: game.folder, files };
    if (written.length === 0) return;
    const text = `Wrote ${counted(written.length / 2, "scenario")} in ${folder}. Read them against what the game should do.`;
    this.edits.applyWithUndo(
      written.filter(([path]) => !this.edits.files.peek().has(path)),
      { text },
    );
  }

  private async run(game: GameOutline, files: ProjectFiles): Promise<void> {
    const run = ++this.runs;
    await this.worker.cancel();
    if (run !== this.runs) return;
    const suite = await this.worker.ask(files, (service) => service.test(game));
    if (!suite || run !== this.runs) return;
    this.lastSuite.value = { result: suite, game: game.folder, files };
    const problems = await this.worker.ask(files, (service) => service.problemsOf(game));
    if (problems && run === this.runs) this.lastProblems.value = { result: problems, game: game.folder, files };
  }

  private ofThisGame<T>(result: RunResult<T> | undefined): RunResult<T> | undefined {
    return result?.game === this.session.selection.value.game ? result : undefined;
  }
}
