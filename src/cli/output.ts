/** Results go to standard output. Errors, warnings and progress go to standard error. */
import { stringifyChunked } from "@discoveryjs/json-ext";
import picocolors from "picocolors";
import { Fault, showFault } from "../engine/problems/fault.js";
import type { Problem } from "../engine/problems/problem.js";
import { ContentError } from "../engine/problems/problems.js";
import { type Palette, showProblem } from "../engine/problems/show.js";
import { UsageError } from "../engine/problems/usage-error.js";
import { counted, printable } from "../engine/problems/words.js";
import { WriteError } from "../node/write.js";

export const OK = 0;
export const FAILED = 1;
export const INVALID = 2;

export type Status = typeof OK | typeof FAILED | typeof INVALID;

function paletteFor(stream: NodeJS.WriteStream): Palette {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const wanted = FORCE_COLOR ? FORCE_COLOR !== "0" : stream.isTTY === true && TERM !== "dumb";
  return picocolors.createColors(wanted && !NO_COLOR);
}

export type Streams = Pick<NodeJS.Process, "stdin" | "stdout" | "stderr">;

/** The streams of the command that is running, and the colours that suit them. `useStreams` sets all three. */
export let streams: Streams;
export let colours: Palette;
export let errorColours: Palette;

export function useStreams(given: Streams): void {
  streams = given;
  colours = paletteFor(given.stdout);
  errorColours = paletteFor(given.stderr);
}

/** Prints a text that has its own line ends. */
export function write(text: string): void {
  streams.stdout.write(text);
}

export function print(text: string): void {
  write(`${text}\n`);
}

/** Prints the JSON in pieces, and as bytes, so that a large result never has to fit in the heap as one string. */
export function printJson(value: object): void {
  for (const piece of stringifyChunked(value, null, 2)) streams.stdout.write(Buffer.from(printable(piece)));
  print("");
}

export function warn(text: string): void {
  streams.stderr.write(`${text}\n`);
}

/** Prints a remark such as "Seed: 7". It goes to standard error, so that a pipe gets only the game's transcript. */
export function note(text: string): void {
  warn(errorColours.dim(printable(text)));
}

export function showError({ message }: Error): void {
  warn(`${errorColours.red("error:")} ${printable(message)}`);
}

export function warnOf(problems: readonly Problem[]): void {
  for (const problem of problems) warn(showProblem(problem, errorColours));
}

export function warnOfFault(fault: Fault): void {
  warn(showFault(fault, errorColours));
}

/** Reports what a command threw, and gives the exit status for it. An error of any other class is our bug. */
export function reportError(error: unknown, isJson = false): Status {
  if (error instanceof ContentError) {
    warnOf(error.problems);
    if (isJson) printJson({ problems: error.problems });
  } else if (error instanceof Fault) warnOfFault(error);
  else if (error instanceof UsageError || error instanceof WriteError) showError(error);
  else throw error;
  return error instanceof Fault ? FAILED : INVALID;
}

/** Says why a run under `--strict` fails, because its results alone do not show that. */
export function refuseWarnings(count: number): Status {
  warn(`error: ${counted(count, "warning")}, and --strict allows none`);
  return INVALID;
}
