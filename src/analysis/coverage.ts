/** The probe that notes which parts of the rules are reached. Games that share a file share its parts. */
import { isYaml } from "../content/find.js";
import type { Mode, Probe, Site } from "../formula/code.js";
import type { Frame } from "../formula/frame.js";
import { BOOL } from "../formula/types.js";
import { lineAt, type Place } from "../problems/place.js";
import { byCodePoint } from "../problems/words.js";

export interface Missed {
  readonly file: string;
  readonly line: number;
  readonly what: string;
}

export interface CoverageReport {
  readonly reached: number;
  readonly total: number;
  readonly missed: readonly Missed[];
  readonly files: ReadonlyArray<{ readonly file: string; readonly reached: number; readonly total: number }>;
}

interface Point extends Missed {
  reached: boolean;
}

export class Coverage implements Probe {
  readonly mode: Mode = { probe: this };
  private readonly points = new Map<string, Point>();

  wrap<F extends Frame, T>({ is, label, at, term }: Site, run: (frame: F) => T): (frame: F) => T {
    if (is !== "branch" && is !== "kind rule") return run;
    // A rule that is simply `true` can never be false, and is not asked to be.
    const isEither = is === "kind rule" && term?.type === BOOL && term.literal === undefined;
    const what = is === "branch" ? label : `rule ${label}`;
    const yes = this.point(at, isEither ? `${what} being true` : what);
    const no = isEither ? this.point(at, `${what} being false`) : yes;
    return (frame) => {
      const result = run(frame);
      (result === false ? no : yes).reached = true;
      return result;
    };
  }

  /** What is written inside a scenario, as a `given` or a snapshot, is no part of the content, and is left out. */
  report(scenarios: readonly string[]): CoverageReport {
    const own = new Set(scenarios);
    const points = [...this.points.values()]
      .filter(({ file }) => isYaml(file) && !own.has(file))
      .sort((a, b) => byCodePoint(a.file, b.file) || a.line - b.line);
    const count = (some: readonly Point[]): { reached: number; total: number } => ({
      reached: some.filter(({ reached }) => reached).length,
      total: some.length,
    });
    const files = [...new Set(points.map(({ file }) => file))].map((file) => ({
      file,
      ...count(points.filter((point) => point.file === file)),
    }));
    const missed = points.filter(({ reached }) => !reached).map(({ file, line, what }) => ({ file, line, what }));
    return { ...count(points), missed, files };
  }

  private point(at: Place, what: string): Point {
    const key = `${at.source.file}:${at.start}:${what}`;
    const point = this.points.get(key) ?? { file: at.source.file, line: lineAt(at).number, what, reached: false };
    this.points.set(key, point);
    return point;
  }
}
