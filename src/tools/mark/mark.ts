/** Runs each program on each case of an exam. */
import type { ExamCase } from "./exam.js";
import { inputOf, judge, mostBytesFor, type ScenarioMark } from "./judge.js";
import type { Programs } from "./program.js";

export interface ProgramMark {
  readonly dir: string;
  readonly passed: number;
  readonly failed: number;
  readonly scenarios: readonly ScenarioMark[];
}

export interface MarkRequest {
  readonly command: string;
  readonly dirs: readonly string[];
  readonly seconds: number;
  readonly signal?: AbortSignal;
  /** Called with the number of runs that are done. */
  readonly onProgress?: (done: number) => void;
}

/**
 * Programs run in parallel, but each takes its scenarios one at a time, since it may write files in its folder. After
 * the signal, the result has only the programs that were marked in full.
 */
export async function markPrograms(
  programs: Programs,
  cases: readonly ExamCase[],
  { command, dirs, seconds, signal, onProgress }: MarkRequest,
): Promise<ProgramMark[]> {
  const marks = new Map<string, ProgramMark>();
  const waiting = dirs.values();
  let done = 0;
  const work = async (): Promise<void> => {
    for (const dir of waiting) {
      const scenarios: ScenarioMark[] = [];
      for (const examCase of cases) {
        const request = { command, dir, seconds, signal, input: inputOf(examCase), mostBytes: mostBytesFor(examCase) };
        const run = await programs.run(request);
        if (!run) return;
        scenarios.push(judge(examCase, run));
        onProgress?.(++done);
      }
      const passed = scenarios.filter((one) => one.passed).length;
      marks.set(dir, { dir, passed, failed: scenarios.length - passed, scenarios });
    }
  };
  await Promise.all(Array.from({ length: programs.cores }, work));
  return dirs.flatMap((dir) => marks.get(dir) ?? []);
}
