/**
 * Collects the problems of one load. The aim is one message for one mistake: an entry with a problem is left out, and
 * nothing else then reports its names as missing.
 */
import { asAdvice, type Hint, textEditOf } from "./advice.js";
import type { Place, Source } from "./place.js";
import { excerptOf, type Problem, type ProblemCode } from "./problem.js";
import { showProblem } from "./show.js";
import type { Rewrite } from "./source-text.js";
import { fold, wordsIn } from "./words.js";

/** The error for a game, a mod, a scenario or a formula that is not valid. */
export class ContentError extends Error {
  override readonly name = "ContentError";
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    super(problems.map((problem) => showProblem(problem)).join("\n"));
    this.problems = problems;
  }
}

/** Runs some work, and gives undefined if it throws a ContentError. */
export function unlessInvalid<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof ContentError) return undefined;
    throw error;
  }
}

/** Runs a load, and gives its warnings, or all its problems if it throws a ContentError. */
export function problemsOfLoad(load: () => { readonly warnings: readonly Problem[] }): readonly Problem[] {
  try {
    return load().warnings;
  } catch (error) {
    if (error instanceof ContentError) return error.problems;
    throw error;
  }
}

/** One of several places that a problem involves. */
export interface Note {
  readonly at: Place;
  readonly message: string;
}

/** A problem while it is being collected. `toProblem` gives it its line and column. */
export interface Diagnostic extends Note {
  readonly code: ProblemCode;
  /** A hint that must search a whole table is given as a function, as only the first few of those are worked out. */
  readonly hint?: Hint | (() => Hint | undefined);
  /** The change to a formula that the hint shows. */
  readonly rewrite?: Rewrite;
  readonly also?: readonly Note[];
  /** The name that is missing, if that is the problem. It is not reported if an earlier mistake hid that name. */
  readonly missing?: string;
  readonly warning?: boolean;
}

/**
 * This is thrown to end the check of one formula or value at its first problem. It has no report if the cause was
 * reported already.
 */
export class CheckError {
  constructor(readonly report?: Diagnostic) {}
}

const MOST_ERRORS = 1000;
const MOST_SEARCHES = 50;
const MOST_NOTES = 5;

/** Collects the problems of one load, so that they are shown together, each once. */
export class Problems {
  private readonly reports = new Map<string, Diagnostic>();
  private readonly suppressed = new Set<string>();
  private readonly removals = new Map<string, Place>();
  private readonly order = new Map<Source, { layer: number; index: number }>();
  private errors = 0;
  private suppressesAll = false;
  private withheld: Diagnostic[] | undefined;

  /** Problems with one of the `waived` codes are not reported. */
  constructor(private readonly waived: ReadonlySet<string> = new Set()) {}

  /**
   * Records the next source, which sets the order of problems. The game's own files are layer 0, and each mod is the
   * next layer.
   */
  enter(source: Source, layer: number): void {
    this.order.set(source, { layer, index: this.order.get(source)?.index ?? this.order.size });
  }

  layerOf(place: Place): number {
    return this.order.get(place.source)?.layer ?? 0;
  }

  /**
   * Records text that was left out because of a mistake in it. The names in it will be missed elsewhere, but that is
   * not a second mistake.
   */
  suppressMissing(text: string): void {
    for (const word of wordsIn(text)) this.suppressed.add(fold(word));
  }

  /** Like `suppressMissing`, for a file that could not be read, and so may hold any name. */
  suppressAllMissing(): void {
    this.suppressesAll = true;
  }

  /** Records that a mod removed a name. Whatever then misses the name is reported at the mod. */
  removed(name: string, at: Place): void {
    this.removals.set(name, at);
  }

  error(code: ProblemCode, at: Place, message: string, hint?: Hint): void {
    this.add({ code, at, message, hint });
  }

  add(report: Diagnostic): void {
    if (this.waived.has(report.code)) return;
    if (report.missing !== undefined && this.isSuppressed(report.missing)) return;
    if (this.withheld && !report.warning) {
      this.withheld.push(report);
      return;
    }
    const placed = this.blameRemoval(report);
    if (!this.order.has(placed.at.source)) this.enter(placed.at.source, 0);
    const key = `${this.order.get(placed.at.source)?.index}:${placed.at.start}:${placed.code}`;
    const earlier = this.reports.get(key);
    if (earlier) {
      const notes = earlier.also ?? [];
      const more = (placed.also ?? []).filter(({ at }) => notes.every((note) => this.compare(note.at, at) !== 0));
      if (notes.length < MOST_NOTES) this.reports.set(key, { ...earlier, also: [...notes, ...more] });
      return;
    }
    this.reports.set(key, placed);
    if (!placed.warning && ++this.errors === MOST_ERRORS) {
      this.error("limit", placed.at, `checking stopped here, after ${MOST_ERRORS} errors`);
      this.throwIfAny();
    }
  }

  /** Reports a problem of several places at the one written last, and shows the others. */
  addAmong(report: Omit<Diagnostic, "at" | "also">, places: readonly Note[]): void {
    const last = places.reduce((a, b) => (this.compare(a.at, b.at) > 0 ? a : b));
    this.add({ ...report, at: last.at, also: places.filter((note) => note !== last) });
  }

  /** Reports a problem at the first of these places, unless a later mod wrote one of the others. */
  addUnlessModded(report: Omit<Diagnostic, "at" | "also">, places: readonly Note[]): void {
    const last = places.reduce((a, b) => (this.layerOf(b.at) > this.layerOf(a.at) ? b : a));
    this.add({ ...report, at: last.at, also: places.filter((note) => note !== last) });
  }

  /** Runs a check that stops at its first problem, and gives nothing if it met one. */
  attempt<T>(check: () => T): T | undefined {
    try {
      return check();
    } catch (error) {
      if (!(error instanceof CheckError)) throw error;
      if (error.report) this.add(error.report);
      return undefined;
    }
  }

  /** Runs a check, and gives its errors to the caller in place of reporting them. */
  withhold<T>(check: () => T): [result: T, errors: Diagnostic[]] {
    this.withheld = [];
    try {
      return [check(), this.withheld];
    } finally {
      this.withheld = undefined;
    }
  }

  /** Whether a mod was applied after all of these places were written. */
  isModdedAfter(places: readonly Place[]): boolean {
    const last = Math.max(...places.map((place) => this.layerOf(place)));
    return [...this.order.values()].some(({ layer }) => layer > last);
  }

  /** The number of errors and warnings so far. */
  get count(): number {
    return this.reports.size;
  }

  get failed(): boolean {
    return this.errors > 0;
  }

  /** The problems, in the order of the files and of the lines in each. */
  list(): Problem[] {
    return [...this.reports.values()].sort((a, b) => this.compare(a.at, b.at)).map(toProblem);
  }

  throwIfAny(): void {
    if (this.failed) throw new ContentError(this.list());
  }

  isSuppressed(name: string): boolean {
    if (!this.failed) return false;
    if (this.suppressesAll) return true;
    const words = wordsIn(name);
    return words.length > 0 && words.every((word) => this.suppressed.has(fold(word)));
  }

  private blameRemoval(report: Diagnostic): Diagnostic {
    const removal = report.missing === undefined ? undefined : this.removals.get(report.missing);
    if (!removal || this.layerOf(removal) <= this.layerOf(report.at)) return report;
    const message = `this is removed, but the game still needs it: ${report.message}`;
    const hint = "Keep it, or change what needs it too.";
    return { code: report.code, at: removal, message, hint, also: [report] };
  }

  private compare(a: Place, b: Place): number {
    const index = (place: Place): number => this.order.get(place.source)?.index ?? this.order.size;
    return index(a) - index(b) || a.start - b.start;
  }
}

/** `index` is the place of the problem in its list. */
function toProblem({ at, code, message, hint: advice, also, warning }: Diagnostic, index = 0): Problem {
  const found = typeof advice !== "function" ? advice : index < MOST_SEARCHES ? advice() : undefined;
  const { words: hint, edit } = asAdvice(found ?? "");
  const fix = edit && textEditOf(edit, at);
  const { excerpt, ...position } = excerptOf(at);
  const related = also?.slice(0, MOST_NOTES).map((note) => ({ ...excerptOf(note.at), message: note.message }));
  return {
    severity: warning ? "warning" : "error",
    code,
    ...position,
    message,
    ...(hint ? { hint } : {}),
    ...(fix ? { fix } : {}),
    excerpt,
    ...(related?.length ? { related } : {}),
  };
}

/** The error for a single problem that leaves nothing else to check. */
export function contentError(report: Diagnostic): ContentError {
  return new ContentError([toProblem(report)]);
}

/** Makes a warning outside any load, such as one about an unused golden file. */
export function warningOf(report: Diagnostic): Problem {
  return toProblem({ ...report, warning: true });
}

/** Runs a check, and gives nothing if it fails. Its error is not reported. */
export function quietly<T>(check: () => T): T | undefined {
  return new Problems().attempt(check);
}
