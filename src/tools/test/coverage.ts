/**
 * The probe that notes which parts of the rules the scenarios reach. A part is counted once, however many games load
 * its file.
 */

import { BOOL, type Value } from "../../engine/model/types.js";
import { lineAt, type Place } from "../../engine/problems/place.js";
import { byCodePoint } from "../../engine/problems/words.js";
import { isYaml } from "../../engine/project/files.js";
import type { Probe, Site } from "../../engine/runtime/probe.js";

interface Missed {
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
  readonly start: number;
  reached: boolean;
}

export class Coverage implements Probe<unknown> {
  private readonly points = new Map<string, Point>();
  /** A site reaches its `no` point when its value is false, and its `yes` point otherwise. */
  private readonly pointsOf = new WeakMap<Site, readonly [no: Point, yes: Point]>();

  start(sites: readonly Site[]): void {
    for (const site of sites) {
      const { is, label, at, expression } = site;
      if ((is !== "branch" && is !== "kind rule") || this.pointsOf.has(site)) continue;
      // A rule that is simply `true` can never be false, and is not asked to be.
      const isEither = expression?.type === BOOL && expression.is !== "literal";
      const what = is === "branch" ? label : `rule ${label}`;
      const yes = this.point(at, isEither ? `${what} being true` : what);
      this.pointsOf.set(site, [isEither ? this.point(at, `${what} being false`) : yes, yes]);
    }
  }

  leave(site: Site, result: Value | undefined): void {
    const point = this.pointsOf.get(site)?.[result === false ? 0 : 1];
    if (point) point.reached = true;
  }

  /** What is written inside a scenario, as a `given` or a snapshot, is no part of the content, and is left out. */
  report(scenarios: readonly string[]): CoverageReport {
    const own = new Set(scenarios);
    const points = [...this.points.values()]
      .filter(({ file }) => isYaml(file) && !own.has(file))
      .sort((a, b) => byCodePoint(a.file, b.file) || a.start - b.start);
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
    const point = this.points.get(key) ?? {
      file: at.source.file,
      line: lineAt(at).number,
      start: at.start,
      what,
      reached: false,
    };
    this.points.set(key, point);
    return point;
  }
}
