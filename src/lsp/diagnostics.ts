/**
 * Keeps the editor's diagnostics up to date. Each keystroke gets a quick check of its own file. Once typing pauses, whole games
 * are checked, and after a save their scenarios are run. Each of the three has its own worker, so typing
 * never waits for the other two. The disk is polled, because not every editor reports changes to it.
 */
import { fileURLToPath } from "node:url";
import type { CodeAction, CodeActionParams, Connection } from "vscode-languageserver";
import { addTo } from "../engine/problems/groups.js";
import { peekAt } from "../engine/project/files.js";
import { normalizeText } from "../engine/project/text-style.js";
import { disk, realPath } from "../node/disk.js";
import type { OpenTexts } from "./files.js";
import type { Mark } from "./marks.js";
import { Thread } from "./thread.js";

const PAUSE_MS = 200;
const POLL_MS = 500;

/** Editors spell one file's URI in different ways. */
const pathOf = (uri: string): string => (uri.startsWith("file:") ? realPath(fileURLToPath(uri)) : uri);

export class Diagnostics {
  private readonly fileChecker = new Thread();
  private readonly gameChecker = new Thread();
  private readonly tester = new Thread();
  private problems: readonly Mark[] = [];
  private failures: readonly Mark[] = [];
  /** The JSON that was last sent for each file that has marks. */
  private readonly sent = new Map<string, string>();
  /** The file that was edited last, until its quick check starts. A rename's other files wait for the whole check. */
  private unchecked: string | undefined;
  /** Every file that was saved. The scenarios of their games are run again whenever the disk changes. */
  private readonly tested = new Set<string>();
  private changes = 0;
  private isChecking = false;
  private pause: NodeJS.Timeout | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly texts: () => OpenTexts,
  ) {
    setInterval(() => void this.poll(), POLL_MS).unref();
  }

  /** A file was opened or edited. Its fixes are dropped, because their places are those of another text. */
  edited(uri: string): void {
    const path = pathOf(uri);
    this.problems = this.problems.map((mark) => (pathOf(mark.uri) === path ? { ...mark, fix: undefined } : mark));
    this.unchecked = uri;
    void this.check();
  }

  closed(): void {
    void this.check();
  }

  saved(uri: string): void {
    void this.test([uri]);
  }

  async accept(uri: string, shown: string): Promise<void> {
    const warnings = await this.tester.ask((service) => service.accept(uri, shown));
    for (const warning of warnings ?? ["A file was saved meanwhile. Accept the transcript again."])
      this.connection.window.showWarningMessage(warning);
    void this.test([]);
  }

  /** The fixes of the marks on these lines. If the marks are those of an earlier text, the file is checked first. */
  async fixesIn({ textDocument: { uri }, range, context }: CodeActionParams): Promise<CodeAction[]> {
    if (context.only?.includes("quickfix") === false) return [];
    const texts = this.texts();
    const fresh = this.isChecking
      ? await this.fileChecker.ask((service) => service.checkFile(texts, uri))
      : this.problems;
    if (this.texts().get(uri) !== texts.get(uri)) return [];
    return [...(fresh ?? []), ...this.placedFailures()].flatMap(({ uri: its, diagnostic, fix }) => {
      const isHere = diagnostic.range.start.line <= range.end.line && range.start.line <= diagnostic.range.end.line;
      return fix && isHere && pathOf(its) === pathOf(uri) ? [{ ...fix, diagnostics: [diagnostic] }] : [];
    });
  }

  /** Keystrokes that come during a quick check are checked together after it. */
  private async check(): Promise<void> {
    this.changes++;
    clearTimeout(this.pause);
    this.fileChecker.hurry();
    this.gameChecker.hurry();
    if (this.gameChecker.isBusy) this.gameChecker.ask((service) => service.stop()).catch(this.report);
    if (this.isChecking) return;
    this.isChecking = true;
    while (this.unchecked) {
      const uri: string = this.unchecked;
      this.unchecked = undefined;
      const marks = await this.fileChecker.ask((service) => service.checkFile(this.texts(), uri)).catch(this.report);
      if (!marks || this.unchecked) continue;
      this.problems = [...this.problems.filter((mark) => pathOf(mark.uri) !== pathOf(uri)), ...marks];
      this.publish();
    }
    this.isChecking = false;
    this.pause = setTimeout(() => this.checkAll().catch(this.report), PAUSE_MS);
  }

  private async checkAll(): Promise<void> {
    const { changes } = this;
    const marks = await this.gameChecker.ask((service) => service.checkAll(this.texts()));
    if (changes !== this.changes) return;
    // The worker was ended, because an earlier check took too long.
    if (!marks) return this.checkAll();
    this.problems = marks;
    this.publish();
  }

  private async test(uris: Iterable<string>): Promise<void> {
    for (const uri of uris) this.tested.add(uri);
    if (this.tester.isBusy) this.tester.end();
    const marks = await this.tester.ask((service) => service.test([...this.tested])).catch(this.report);
    if (!marks) return;
    this.failures = marks;
    this.publish();
  }

  private async poll(): Promise<void> {
    const hasChanged = async (thread: Thread): Promise<boolean | undefined> =>
      !thread.isBusy && thread.ask((service) => service.hasChanged()).catch(this.report);
    const mustCheck = this.changes > 0 && (await hasChanged(this.gameChecker));
    if (mustCheck) void this.check();
    if (this.tested.size > 0 && (await hasChanged(this.tester))) void this.test([]);
  }

  /** A failure's place is known only while the editor's text is the one on the disk. */
  private placedFailures(): Mark[] {
    const open = new Map([...this.texts()].map(([uri, text]) => [pathOf(uri), text]));
    return this.failures.filter(({ uri }) => {
      const text = open.get(pathOf(uri));
      return text === undefined || normalizeText(text) === peekAt(disk, pathOf(uri));
    });
  }

  private publish(): void {
    const open = new Map([...this.texts().keys()].map((uri) => [pathOf(uri), uri]));
    const byFile = new Map<string, Mark[]>([...this.sent.keys()].map((uri) => [uri, []]));
    for (const mark of [...this.problems, ...this.placedFailures()])
      addTo(byFile, open.get(pathOf(mark.uri)) ?? mark.uri, mark);
    for (const [uri, marks] of byFile) {
      const diagnostics = marks.map(({ diagnostic }) => diagnostic);
      const json = JSON.stringify(diagnostics);
      if (json !== this.sent.get(uri)) void this.connection.sendDiagnostics({ uri, diagnostics });
      if (marks.length > 0) this.sent.set(uri, json);
      else this.sent.delete(uri);
    }
  }

  private readonly report = (error: Error): undefined =>
    void this.connection.console.error(error.stack ?? String(error));
}
