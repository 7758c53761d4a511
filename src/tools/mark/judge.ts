/** Turns one run of a program into its mark for a scenario. */
import { firstDifference } from "../../engine/scenario/diff.js";
import type { Comparer, Difference } from "./compare.js";
import type { ExamCase } from "./exam.js";
import type { ProgramRun, RunFailure } from "./program.js";

export interface ScenarioMark {
  readonly file: string;
  readonly passed: boolean;
  /** The first wrong step, from 1, or 0 for the opening. It is null if no step is to blame. */
  readonly step: number | null;
  readonly reason?: RunFailure | "wrong-output" | "not-built";
  /** Every reply was right, and the program failed only afterwards. */
  readonly endOfInput?: true;
  /** The command that was sent at that step. */
  readonly command?: string;
  /** The first lines that differ. Null stands for no line at all. */
  readonly expected?: string | null;
  readonly actual?: string | null;
  /** The exit status or the signal of a program that crashed or did not start, or of a build that failed. */
  readonly exit?: number | string;
  /** The end of that program's standard error, or the first lines from that build. */
  readonly errors?: string;
  /** For a program that crashed: the first line of its exception, and whether it had printed nothing at all. */
  readonly exception?: string;
  readonly silent?: boolean;
}

const LONGEST_KEPT = 300;
const MOST_TRACE_CHARACTERS = 1_000_000;
const BUILD_LINES = 10;

/** The line that names an exception in Java, Python, JavaScript, C#, C++ or Go. Java's may follow a prompt on one line. */
const EXCEPTION =
  /(?:Exception in thread |^(?:Unhandled exception|terminate called |panic: |[\w.]*(?:Error|Exception)\b)).*/gm;

/** Returns a part of a long line. It is a copy, so that it does not keep the program's whole output in memory. */
function excerpt(text: string, from = 0): string {
  const part = [...text.slice(from, from + LONGEST_KEPT)].join("");
  return `${from > 0 ? "..." : ""}${part}${text.length > from + LONGEST_KEPT ? "..." : ""}`;
}

/** Cuts two long lines so that their first difference shows. */
function excerptsOf({ expected, actual }: Difference): Pick<ScenarioMark, "expected" | "actual"> {
  const column =
    expected && actual && firstDifference(expected.split(""), actual.slice(0, expected.length + 1).split(""));
  const from = column && column >= LONGEST_KEPT ? column - LONGEST_KEPT / 2 : 0;
  return { expected: expected && excerpt(expected, from), actual: actual && excerpt(actual, from) };
}

function exitOf({ exit, errors }: ProgramRun): Pick<ScenarioMark, "exit" | "errors" | "exception"> {
  const said = errors.trim();
  // The exception that ended the program is the last that it printed.
  const exception = said.slice(-MOST_TRACE_CHARACTERS).match(EXCEPTION)?.at(-1);
  return {
    exit,
    errors: excerpt(said, Math.max(0, said.length - LONGEST_KEPT)),
    ...(exception && { exception: excerpt(exception) }),
  };
}

export function judge(comparer: Comparer, examCase: ExamCase, run: ProgramRun): ScenarioMark {
  const { file, replies } = examCase;
  const { output, failure } = run;
  if (failure === "not-started") return { file, passed: false, step: null, reason: failure, ...exitOf(run) };
  const difference = comparer.differenceIn(examCase, output);
  if (!failure && !difference) return { file, passed: true, step: null };
  const wrong = difference && replies.at(difference.reply);
  return {
    file,
    passed: false,
    step: wrong?.step ?? null,
    reason: failure ?? "wrong-output",
    ...(wrong ? { command: wrong.command } : { endOfInput: true }),
    ...(difference && excerptsOf(difference)),
    ...(failure === "crashed" && { ...exitOf(run), silent: output.trim() === "" }),
  };
}

/** Gives the mark of every scenario if a build failed. A build may leave a process running, as Gradle does. */
export function judgeBuild({ output, errors, failure, exit }: ProgramRun): Omit<ScenarioMark, "file"> | undefined {
  if (!failure || failure === "left-processes") return undefined;
  const printed = `${errors}\n${output}`.split(/\r?\n/).filter((line) => line.trim() !== "");
  const lines = [...(failure === "timed-out" ? ["The build ran out of time."] : []), ...printed].slice(0, BUILD_LINES);
  return {
    passed: false,
    step: null,
    reason: "not-built",
    exit,
    errors: lines.map((line) => excerpt(line)).join("\n"),
  };
}
