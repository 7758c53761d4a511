/**
 * Runs other people's programs, within limits of time and output. Each one leads a new process group, and that group is
 * ended afterwards. This is no sandbox: among much else, a process that leaves the group is not found.
 */
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { closeSync, openSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import type { ProgramRequest, ProgramRun, Programs, RunFailure } from "../tools/mark/program.js";
import { reasonOf } from "./disk.js";
import { writePrivate } from "./write.js";

/** A shell exits with one of these when it cannot find or execute a command. The last is from a Windows batch file. */
const CANNOT_START: ReadonlyArray<unknown> = [126, 127, 9009];
/** Standard error is not compared, so it may be much longer than the output. */
const MOST_ERROR_BYTES = 20_000_000;
/** Child processes have this long to finish after their parent, and pipes have this long to drain. */
const GRACE_MS = 300;

/** Collects what a program prints to one stream, and calls `onFlood` if that passes its limit. */
class Printed {
  private readonly chunks: Buffer[] = [];
  private bytes = 0;

  constructor(
    stream: Readable | null,
    private readonly mostBytes: number,
    onFlood: () => void,
  ) {
    stream?.on("data", (chunk: Buffer) => {
      if (!this.hasFlooded) this.chunks.push(chunk);
      this.bytes += chunk.length;
      if (this.hasFlooded) onFlood();
    });
  }

  get hasFlooded(): boolean {
    return this.bytes > this.mostBytes;
  }

  /** A terminal's codes, as for colours, are taken out. */
  get text(): string {
    return stripVTControlCharacters(Buffer.concat(this.chunks).toString());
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

/** Tells whether the group had any process. The signal 0 only asks that. Windows has no process groups. */
function signalGroup(leader: number, signal: "SIGKILL" | 0): boolean {
  try {
    return process.platform !== "win32" && process.kill(-leader, signal);
  } catch {
    return false;
  }
}

/** On Windows this ends the leader's descendants instead, which can be found only while it runs. */
function endGroup(leader: number): void {
  if (process.platform !== "win32") signalGroup(leader, "SIGKILL");
  else spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"], { stdio: "ignore", windowsHide: true });
}

async function supervise(
  child: ChildProcess,
  leader: number,
  { command, seconds, mostBytes, signal }: ProgramRequest,
): Promise<ProgramRun | undefined> {
  let stop: (failure?: RunFailure) => void = () => {};
  const stopped = new Promise<RunFailure | undefined>((resolve) => {
    stop = resolve;
  });
  const closed = new Promise<boolean>((resolve) => child.once("close", () => resolve(true)));
  // The second sleep gives the event loop a turn in which to read what is already in the pipes.
  const pipesClose = (): Promise<boolean> =>
    Promise.race([closed, sleep(GRACE_MS, undefined, { ref: false }).then(() => sleep(1, false))]);
  const stdout = new Printed(child.stdout, mostBytes, () => stop("flooded"));
  const stderr = new Printed(child.stderr, MOST_ERROR_BYTES, () => stop("flooded"));
  // If Rulebook itself was held up, as by Ctrl-Z, `setImmediate` lets a program's timely exit be seen first.
  const timer = setTimeout(() => setImmediate(stop, "timed-out"), seconds * 1000);
  const finish = (): void => stop();
  child.once("exit", finish);
  // There is a listener for each core, which Node would take for a leak.
  if (signal) setMaxListeners(0, signal);
  signal?.addEventListener("abort", finish);

  let failure = await stopped;
  clearTimeout(timer);
  signal?.removeEventListener("abort", finish);
  const exit = child.exitCode ?? child.signalCode ?? undefined;
  if (exit === undefined) endGroup(leader);
  else if (signalGroup(leader, 0)) {
    await sleep(GRACE_MS);
    // In a container with no init, dead processes stay in their group. Only a living one keeps the pipes open too.
    if (!(await pipesClose()) && signalGroup(leader, 0)) failure = "left-processes";
    endGroup(leader);
  }
  // A process that has left the group may hold the pipes for ever, so this wait is short.
  await pipesClose();
  for (const stream of [child.stdout, child.stderr]) stream?.destroy();
  child.unref();
  if (signal?.aborted) return undefined;

  const texts = { output: stdout.text, errors: stderr.text };
  if (stdout.hasFlooded || stderr.hasFlooded) return { ...texts, failure: "flooded" };
  if (!exit) return { ...texts, failure };
  return { ...texts, exit, failure: couldNotStart(command, exit, texts) ? "not-started" : "crashed" };
}

/** The leaders of the groups that must be ended if Rulebook exits. */
const running = new Set<number>();

function endAll(): void {
  for (const leader of running) endGroup(leader);
}

/** A program cannot open Node's pipes as /dev/stdin, since they are sockets. So the input is an unlinked file. */
function openInput(input: string): number {
  const path = join(tmpdir(), `rulebook-${randomUUID()}`);
  writePrivate(path, input);
  try {
    return openSync(path, "r");
  } finally {
    rmSync(path, { force: true });
  }
}

async function run(request: ProgramRequest): Promise<ProgramRun | undefined> {
  if (request.signal?.aborted) return undefined;
  const input = openInput(request.input);
  let child: ChildProcess;
  try {
    child = spawn(request.command, {
      shell: true,
      stdio: [input, "pipe", "pipe"],
      cwd: request.dir,
      // FORCE_COLOR is meant for Rulebook, and could change what a program prints.
      env: { ...process.env, ...request.env, FORCE_COLOR: undefined },
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    if (child.pid === undefined) throw await new Promise((resolve) => child.once("error", resolve));
  } catch (error) {
    return { output: "", errors: reasonOf(error), failure: "not-started" };
  } finally {
    closeSync(input);
  }
  const leader = child.pid;
  if (running.size === 0) process.on("exit", endAll);
  running.add(leader);
  try {
    return await supervise(child, leader, request);
  } finally {
    running.delete(leader);
    if (running.size === 0) process.off("exit", endAll);
  }
}

export const programs: Programs = { cores: availableParallelism(), run };
