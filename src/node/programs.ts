/** Runs other people's programs, within limits of time and output. It is no sandbox. */
import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { closeSync, openSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { ProgramRequest, ProgramRun, Programs, RunFailure } from "../tools/mark/program.js";
import { reasonOf } from "./disk.js";
import { ProcessFamily } from "./process-family.js";
import { writePrivate } from "./write.js";

/** What a shell exits with when it cannot find or execute a command. The last is a Windows batch file's. */
const CANNOT_START: ReadonlyArray<unknown> = [126, 127, 9009];
const KEPT_ERROR_BYTES = 2000;
/** Standard error is not compared, so it may be much longer than the output. */
const MOST_ERROR_BYTES = 20_000_000;
/** How long children have to finish after their parent, and pipes to drain. */
const GRACE_MS = 300;

/** What a program prints, up to its limits. */
class Printed {
  private readonly chunks: Buffer[] = [];
  private lastErrors = Buffer.alloc(0);
  private bytes = 0;
  private errorBytes = 0;
  hasFlooded = false;

  constructor(child: ChildProcess, mostBytes: number, onFlood: () => void) {
    const flood = (): void => {
      this.hasFlooded = true;
      onFlood();
    };
    child.stdout?.on("data", (chunk: Buffer) => {
      if (this.bytes <= mostBytes) this.chunks.push(chunk);
      this.bytes += chunk.length;
      if (this.bytes > mostBytes) flood();
    });
    child.stderr?.on("data", (chunk: Buffer) => {
      this.lastErrors = Buffer.concat([this.lastErrors, chunk]).subarray(-KEPT_ERROR_BYTES);
      this.errorBytes += chunk.length;
      if (this.errorBytes > MOST_ERROR_BYTES) flood();
    });
  }

  texts(): Pick<ProgramRun, "output" | "errors"> {
    return { output: Buffer.concat(this.chunks).toString(), errors: this.lastErrors.toString() };
  }
}

/** cmd.exe gives status 1 for a command that it cannot find. In any language, its message quotes the command's name. */
function couldNotStart(
  command: string,
  exit: number | string,
  { output, errors }: Pick<ProgramRun, "output" | "errors">,
): boolean {
  const [name] = command.trim().split(/\s/);
  const isNamed = [`'${name}'`, `"${name}"`].some((quoted) => errors.split("\n")[0].includes(quoted));
  return output === "" && (CANNOT_START.includes(exit) || (exit === 1 && isNamed));
}

async function supervise(
  child: ChildProcess,
  family: ProcessFamily,
  { command, seconds, mostBytes, signal }: ProgramRequest,
): Promise<ProgramRun | undefined> {
  let stop: (mishap?: RunFailure) => void = () => {};
  const stopped = new Promise<RunFailure | undefined>((resolve) => {
    stop = resolve;
  });
  const closed = new Promise((resolve) => child.once("close", resolve));
  const printed = new Printed(child, mostBytes, () => stop("flooded"));
  // If it is we who were held up, as by Ctrl-Z, the exit of a program that ended in time is heard first.
  const timer = setTimeout(() => setImmediate(stop, "timed-out"), seconds * 1000);
  const finish = (): void => stop();
  child.once("exit", finish);
  // There is a listener for each core, which Node would take for a leak.
  if (signal) setMaxListeners(0, signal);
  signal?.addEventListener("abort", finish);

  let mishap = await stopped;
  clearTimeout(timer);
  signal?.removeEventListener("abort", finish);
  const exit = child.exitCode ?? child.signalCode ?? undefined;
  if (exit === undefined) family.end();
  else if (family.hasSurvivors()) {
    await sleep(GRACE_MS);
    if (family.hasSurvivors()) mishap = "left-processes";
    family.end();
  }
  // A process that could not be found may still hold the pipes. What is in them is read in the turn after the timer's.
  await Promise.race([closed, sleep(GRACE_MS, undefined, { ref: false }).then(() => sleep(1))]);
  for (const stream of [child.stdout, child.stderr]) stream?.destroy();
  child.unref();
  if (signal?.aborted) return undefined;

  const texts = printed.texts();
  if (printed.hasFlooded) return { ...texts, mishap: "flooded" };
  if (!exit) return { ...texts, mishap };
  return { ...texts, exit, mishap: couldNotStart(command, exit, texts) ? "not-started" : "crashed" };
}

const running = new Set<ProcessFamily>();

function endAll(): void {
  for (const family of running) family.end();
}

/** Node's pipes are sockets, which a program cannot open as /dev/stdin. So the input is a file, with no name left. */
function openInput(input: string, name: string): number {
  const path = join(tmpdir(), name);
  writePrivate(path, input);
  try {
    return openSync(path, "r");
  } finally {
    rmSync(path, { force: true });
  }
}

async function run(request: ProgramRequest): Promise<ProgramRun | undefined> {
  if (request.signal?.aborted) return undefined;
  const tag = randomUUID();
  const input = openInput(request.input, `rulebook-${tag}`);
  let child: ChildProcess;
  try {
    child = spawn(request.command, {
      shell: true,
      stdio: [input, "pipe", "pipe"],
      cwd: request.dir,
      // Colours that are asked of Rulebook would be wrong output from a program.
      env: { ...process.env, FORCE_COLOR: undefined, RULEBOOK_MARK: tag },
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    if (child.pid === undefined) throw await new Promise((resolve) => child.once("error", resolve));
  } catch (error) {
    return { output: "", errors: reasonOf(error), mishap: "not-started" };
  } finally {
    closeSync(input);
  }
  const family = new ProcessFamily(child.pid, tag);
  if (running.size === 0) process.on("exit", endAll);
  running.add(family);
  try {
    return await supervise(child, family, request);
  } finally {
    running.delete(family);
    if (running.size === 0) process.off("exit", endAll);
  }
}

export const programs: Programs = { cores: availableParallelism(), run };
