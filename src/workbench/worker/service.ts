/** What the workbench can ask of a worker. Rules run only in workers, and each worker has its own copy of the files. */

import { browserHost } from "../../api/browser-host.js";
import { loadGame, mutate, testScenarios } from "../../browser.js";
import type { Problem } from "../../engine/problems/problem.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { inStyleOf } from "../../engine/project/text-style.js";
import { completionsAt, highlightsOf, nameAt } from "../../language/assist.js";
import type { NameInfo } from "../../language/name-info.js";
import type { AssistRequest } from "../../language/open-file.js";
import { renamableAt, renameAt } from "../../language/rename/rename.js";
import type { Host } from "../../tools/common/host.js";
import type { ProgressOptions } from "../../tools/common/progress.js";
import type { MutateReport } from "../../tools/mutate/mutate.js";
import type { RunEstimate } from "../../tools/simulate/options.js";
import { estimateText } from "../../tools/simulate/wording/headings.js";
import type { PageProject } from "../page.js";
import { type OpenedProject, openProject, type ZipOrigin, zipOf } from "../project/archive.js";
import { changesBetween, type FileChanges } from "../project/changes.js";
import type { FileEntry } from "../project/intake.js";
import type { GameOutline } from "../project/outline.js";
import { type PlayOptions, packForPlay } from "../project/pack-for-play.js";
import type { SheetReader } from "../project/workbooks.js";
import {
  type Assessed,
  assessmentOf,
  type Simulated,
  type SimulationRequest,
  sampleGame,
  simulationOf,
} from "../session/balance.js";
import { withNewOutcomes } from "../session/new-outcomes.js";
import { type Attempt, attempt } from "../session/notice.js";
import type { PlayRecord } from "../session/play-record.js";
import { type Deck, deckOf } from "../session/playtest/printing.js";
import { loadSelected, type Selection } from "../session/selection.js";
import { type GameVerdict, gameProblems, type SuiteView, suiteViewOf, verdictsOf } from "../session/suite-view.js";
import { PlayService } from "./play-service.js";
import { BatchPlayer, webThreads } from "./threads.js";

type OnProgress = ProgressOptions["onProgress"];

/** Progress is reported at most this often, as more reports would only slow the work. */
const PROGRESS_MS = 80;

const threadedHost = (script: string): Host => ({ ...browserHost, threads: webThreads(script) });

export class Service extends PlayService {
  /** Another worker calls this one, to share out a simulation. */
  readonly player = new BatchPlayer();
  private running = new AbortController();

  /** Makes long work return what it has so far. */
  cancel(): void {
    this.running.abort();
    this.running = new AbortController();
  }

  asScenario(path: string, about: string): FileChanges {
    return this.live.asScenario(this.storage.reader, path, about);
  }

  deck(selection: Selection, table: string | undefined): Promise<Attempt<Deck>> {
    return attempt(() => deckOf(loadSelected(this.games, selection), table));
  }

  completionsAt(selection: Selection, file: string, offset: number): ReturnType<typeof completionsAt> {
    return completionsAt(this.assisting(selection, file), offset);
  }

  nameAt(selection: Selection, file: string, offset: number): (NameInfo & { value?: string }) | undefined {
    const name = nameAt(this.assisting(selection, file), offset);
    return name && { ...name, value: name.subject && this.live.presentValue(name.subject) };
  }

  highlightsOf(selection: Selection, file: string): ReturnType<typeof highlightsOf> {
    return highlightsOf(this.assisting(selection, file));
  }

  renamableAt(selection: Selection, file: string, offset: number): ReturnType<typeof renamableAt> {
    return renamableAt(this.assisting(selection, file), offset);
  }

  renameAt(selection: Selection, file: string, offset: number, name: string): ReturnType<typeof renameAt> {
    return renameAt(this.assisting(selection, file), offset, name);
  }

  problemsOf(game: GameOutline): Promise<Problem[]> {
    return gameProblems(this.storage, game, this.progress());
  }

  test(game: GameOutline): Promise<Attempt<SuiteView>> {
    return attempt(() => suiteViewOf(browserHost, this.storage, game, this.progress()));
  }

  verdicts(): Promise<Attempt<GameVerdict[]>> {
    return attempt(() => verdictsOf(browserHost, this.storage, this.progress()));
  }

  /** Gives the changes to the files that would make these scenarios pass. */
  accept(scenarios: readonly string[]): Promise<Attempt<{ written: FileChanges; warnings: readonly Problem[] }>> {
    return attempt(async () => {
      const files = new Map(this.files);
      for (const path of scenarios) {
        const text = withNewOutcomes(this.games, path);
        if (text !== undefined) files.set(path, inStyleOf(files.get(path) ?? "", text));
      }
      const { warnings } = await testScenarios(scenarios, { files, update: true });
      return { written: changesBetween(this.files, files), warnings };
    });
  }

  /** If `write` names a folder, this also gives scenarios for it that catch the survivors. */
  mutate(
    { folder, scenarios }: GameOutline,
    write: string | undefined,
    onProgress: OnProgress,
  ): Promise<Attempt<{ report: MutateReport; written: FileChanges }>> {
    return attempt(async () => {
      const files = new Map(this.files);
      const options = { ...this.progress(onProgress), write, ...(scenarios.length > 0 && { scenarios }) };
      const report = await mutate(await loadGame(`./${folder}`, { files }), options);
      return { report, written: report.written.map((path) => [path, files.get(path) ?? null] as const) };
    });
  }

  /** `script` is the text of a worker, here and in `simulate`. */
  assess(selection: Selection, seconds: number, script: string, onProgress: OnProgress): Promise<Attempt<Assessed>> {
    const { reader } = this.storage;
    return attempt(() => assessmentOf(threadedHost(script), reader, { selection, seconds }, this.progress(onProgress)));
  }

  simulate(
    request: SimulationRequest,
    script: string,
    onProgress: OnProgress,
    onWarning: (text: string) => void,
  ): Promise<Attempt<Simulated>> {
    const onEstimate = (estimate: RunEstimate): void => onWarning(estimateText(estimate));
    const listeners = { ...this.progress(onProgress), onEstimate };
    return attempt(() => simulationOf(threadedHost(script), this.storage.reader, request, listeners));
  }

  sample(request: SimulationRequest, number: number): Promise<Attempt<Pick<PlayRecord, "seed" | "steps">>> {
    return attempt(() => sampleGame(this.storage.reader, request, number, this.progress()));
  }

  zip(origin: ZipOrigin): Promise<Attempt<Uint8Array>> {
    return attempt(() => zipOf(this.files, origin));
  }

  /** Packs only what is needed to play this game with these mods. */
  packForPlay({ game, mods }: Selection, settled: Omit<PlayOptions, "mods">): Promise<Attempt<PageProject>> {
    const options = { ...settled, mods: mods.map((mod) => `./${mod}`) };
    return attempt(async () => (await packForPlay(this.storage.reader, [`./${game}`], options)).project);
  }

  /** The page lists the files of a zip or a folder, and `read`s each one that is asked for, by its index. */
  open(
    what: "zip" | "folder",
    listed: ReadonlyArray<Omit<FileEntry, "bytes">>,
    read: (index: number) => Promise<Attempt<Uint8Array>>,
    readSheet: SheetReader,
  ): Promise<Attempt<OpenedProject>> {
    const bytesOf = async (index: number): Promise<Uint8Array> => {
      const result = await read(index);
      if ("notice" in result) throw new UsageError(result.notice.message);
      return result.value;
    };
    const entries = listed.map((entry, index) => ({ ...entry, bytes: () => bytesOf(index) }));
    return attempt(() => openProject(what, entries, readSheet));
  }

  private assisting(selection: Selection, file: string): AssistRequest {
    return { ...selection, file, reader: this.storage.reader };
  }

  private progress(report?: OnProgress): ProgressOptions {
    let reportedAt = 0;
    const onProgress: OnProgress = (done, total) => {
      if (performance.now() - reportedAt < PROGRESS_MS) return;
      reportedAt = performance.now();
      report?.(done, total);
    };
    return { signal: this.running.signal, onProgress };
  }
}
