/** Builds each program, and runs it on each case of an exam. */
import { sum } from "../common/sum.js";
import type { Comparer } from "./compare.js";
import { type ExamCase, linesSent } from "./exam.js";
import { judge, judgeBuild, type ScenarioMark } from "./judge.js";
import type { ProgramRequest, Programs } from "./program.js";

export interface ProgramMark {
  readonly dir: string;
  readonly passed: number;
  readonly failed: number;
  /** The points of the scenarios that it passed, and of them all. */
  readonly points: number;
  readonly possible: number;
  /** There is one for each case of the exam, in the same order. */
  readonly scenarios: readonly ScenarioMark[];
}

export interface MarkRequest {
  readonly cases: readonly ExamCase[];
  readonly comparer: Comparer;
  readonly dirs: readonly string[];
  readonly build?: string;
  readonly run: string;
  readonly quit?: string;
  readonly seconds: number;
  readonly signal?: AbortSignal;
  /** This is called each time that a program gets its mark for a scenario. */
  readonly onMarked?: () => void;
}

/** A program may print this many extra bytes, since blank lines and padding do not count. */
const SPARE_BYTES = 1_000_000;
const BUILD_SECONDS = 300;
const MOST_BUILD_BYTES = 20_000_000;

function requestFor(examCase: ExamCase, dir: string, { run, quit, seconds, signal }: MarkRequest): ProgramRequest {
  const { replies, rolls } = examCase;
  const sent = linesSent(examCase, quit);
  const texts = [...sent, ...replies.flatMap(({ lines }) => lines)];
  return {
    command: run,
    dir,
    input: sent.map((line) => `${line}\n`).join(""),
    // Python would hold its output back, so a program that hangs in the end would seem to have hung at the start.
    env: { RULEBOOK_ROLLS: rolls, PYTHONUNBUFFERED: "1" },
    seconds,
    mostBytes: texts.reduce((bytes, text) => bytes + 4 * (text.length + 1), SPARE_BYTES),
    signal,
  };
}

/** The sum is rounded, so that 0.1 and 0.2 make 0.3. */
function pointsOf(cases: readonly ExamCase[]): number {
  return Number(sum(cases.map(({ points }) => points)).toPrecision(12));
}

/** It gives nothing if the signal came first. */
async function markProgram(programs: Programs, dir: string, request: MarkRequest): Promise<ProgramMark | undefined> {
  const { cases, comparer, build, signal, onMarked } = request;
  const limits = { seconds: Math.max(BUILD_SECONDS, request.seconds), mostBytes: MOST_BUILD_BYTES };
  const built =
    build === undefined ? undefined : await programs.run({ command: build, dir, input: "", signal, ...limits });
  const notBuilt = built && judgeBuild(built);
  const scenarios: ScenarioMark[] = [];
  for (const examCase of cases) {
    if (notBuilt) scenarios.push({ file: examCase.file, ...notBuilt });
    else {
      const run = await programs.run(requestFor(examCase, dir, request));
      if (!run) return undefined;
      scenarios.push(judge(comparer, examCase, run));
    }
    onMarked?.();
  }
  const passed = cases.filter((_, i) => scenarios[i].passed);
  const failed = cases.length - passed.length;
  return { dir, passed: passed.length, failed, points: pointsOf(passed), possible: pointsOf(cases), scenarios };
}

/**
 * Programs run in parallel, but each takes its scenarios one at a time, since it may write files in its folder. After
 * the signal, the result has only the programs that were marked in full.
 */
export async function markPrograms(programs: Programs, request: MarkRequest): Promise<ProgramMark[]> {
  const marks = new Map<string, ProgramMark | undefined>();
  const waiting = request.dirs.values();
  const work = async (): Promise<void> => {
    for (const dir of waiting) marks.set(dir, await markProgram(programs, dir, request));
  };
  await Promise.all(Array.from({ length: programs.cores }, work));
  return request.dirs.flatMap((dir) => marks.get(dir) ?? []);
}
