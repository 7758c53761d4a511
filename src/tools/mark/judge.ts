/** Compares what a program printed with what the game says. */
import { fold } from "../../engine/problems/words.js";
import { firstDifference } from "../../engine/scenario/diff.js";
import type { ExamCase } from "./exam.js";
import type { ProgramRun, RunFailure } from "./program.js";

export interface ScenarioMark {
  readonly file: string;
  readonly passed: boolean;
  /** The first wrong step, from 1, or 0 for the opening. It is null for a pass, and for a program that did not start. */
  readonly step: number | null;
  readonly reason?: RunFailure | "wrong-output";
  /** The command that was sent at that step. */
  readonly command?: string;
  /** The first lines that differ. Null stands for no line at all. */
  readonly expected?: string | null;
  readonly actual?: string | null;
  /** For a program that crashed or did not start: its exit status or signal, and the end of its standard error. */
  readonly exit?: number | string;
  readonly errors?: string;
  /** For a program that crashed: whether it had printed nothing at all. */
  readonly silent?: boolean;
}

const LONGEST_KEPT = 300;
/** A program may print this many extra bytes, since blank lines and padding do not count. */
const SPARE_BYTES = 1_000_000;

export function inputOf({ replies }: ExamCase): string {
  return replies.flatMap(({ command }) => (command === undefined ? [] : [`${command}\n`])).join("");
}

export function mostBytesFor({ replies }: ExamCase): number {
  const texts = replies.flatMap(({ command = "", lines }) => [command, ...lines]);
  return texts.reduce((bytes, text) => bytes + 4 * (text.length + 1), SPARE_BYTES);
}

/** Returns a part of a long line. It is a copy, so that it does not keep the program's whole output in memory. */
function excerpt(text: string, from = 0): string {
  const part = [...text.slice(from, from + LONGEST_KEPT)].join("");
  return `${from > 0 ? "..." : ""}${part}${text.length > from + LONGEST_KEPT ? "..." : ""}`;
}

/** Two long lines are cut so that their first difference shows. */
function startOfExcerpts(expected: string, actual: string): number {
  const column = firstDifference(expected.split(""), actual.slice(0, expected.length + 1).split("")) ?? 0;
  return column < LONGEST_KEPT ? 0 : column - LONGEST_KEPT / 2;
}

function normalized(line: string): string {
  return line.replace(/\s+/g, " ").trim().normalize("NFC");
}

interface Line {
  readonly text: string;
  /** The index of the reply that it is a part of. In a program's output, that is how many commands it has echoed. */
  readonly reply: number;
}

/** Finds where the output first differs from the game's. If it never does, `expected` and `actual` are left out. */
function firstWrong(
  { replies }: ExamCase,
  output: string,
): Pick<ScenarioMark, "expected" | "actual"> & { reply: number } {
  const commands = new Set(replies.flatMap(({ command }) => (command === undefined ? [] : [fold(command)])));
  const isEcho = (text: string): boolean => text.startsWith(">") && commands.has(fold(text.slice(1)));
  const counts = (text: string): boolean => text !== "" && text !== ">" && !isEcho(text);
  const wanted = replies.flatMap(({ lines }, reply) =>
    lines
      .map(normalized)
      .filter(counts)
      .map((text) => ({ text, reply })),
  );
  const printed: Line[] = [];
  let echoes = 0;
  for (const text of output.split(/\r\n?|\n/).map(normalized)) {
    if (isEcho(text)) echoes++;
    else if (counts(text) && printed.length <= wanted.length) printed.push({ text, reply: echoes });
  }
  const last = replies.length - 1;
  const at = wanted.findIndex(({ text }, i) => text !== printed[i]?.text);
  const [expected, actual]: Array<Line | undefined> =
    at < 0 ? [undefined, printed[wanted.length]] : [wanted[at], printed[at]];
  if (!expected && !actual) return { reply: last };
  // Without echoes, an extra line in one reply looks the same as a wrong line in the next.
  const reply = Math.min(expected?.reply ?? last, actual && echoes > 0 ? actual.reply : last);
  const was = expected?.reply === reply ? expected.text : null;
  const now = actual && (echoes === 0 || actual.reply <= reply || reply === last) ? actual.text : null;
  const from = was && now ? startOfExcerpts(was, now) : 0;
  return { reply, expected: was && excerpt(was, from), actual: now && excerpt(now, from) };
}

export function judge(examCase: ExamCase, { output, errors, failure, exit }: ProgramRun): ScenarioMark {
  const { file, replies } = examCase;
  const said = errors.trim();
  const exitDetails = { exit, errors: excerpt(said, Math.max(0, said.length - LONGEST_KEPT)) };
  if (failure === "not-started") return { file, passed: false, step: null, reason: failure, ...exitDetails };
  const { reply, ...lines } = firstWrong(examCase, output);
  if (!failure && lines.expected === undefined) return { file, passed: true, step: null };
  const { step, command } = replies[reply];
  return {
    file,
    passed: false,
    step,
    reason: failure ?? "wrong-output",
    command,
    ...lines,
    ...(failure === "crashed" && { ...exitDetails, silent: output.trim() === "" }),
  };
}
