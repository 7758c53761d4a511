/** A worker as the page sees it. It starts when it is first needed, and can be ended in the middle of anything. */
import { wrap } from "comlink";
import { changesBetween } from "../project/changes.js";
import type { ProjectFiles } from "../project/project.js";
import { workerScript } from "../this-page.js";
import type { Service } from "./service.js";

/** This is like comlink's `Remote`, but that would split a promise of a union into a union of promises. */
type Remote<Local> = {
  [Name in keyof Local]: Local[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : Remote<Local[Name]>;
};

export type RemoteService = Remote<Service>;

/** A cancelled worker has this long to return what it has found so far. */
const GRACE_MS = 2000;

let source: string | undefined;

/** A call that has no answer yet. */
interface Call {
  readonly since: number;
  readonly answer: Promise<unknown>;
  /** These settle the call if the worker is ended or fails. */
  drop(): void;
  fail(error: Error): void;
}

interface Running {
  readonly worker: Worker;
  readonly service: RemoteService;
  readonly calls: Set<Call>;
  files: ProjectFiles;
}

function start(): Running {
  source ??= URL.createObjectURL(new Blob([workerScript()], { type: "text/javascript" }));
  const worker = new Worker(source);
  const calls: Running["calls"] = new Set();
  worker.addEventListener("error", ({ message }) => {
    for (const { fail } of calls) fail(new Error(message || "The browser did not let the game's worker start."));
  });
  return { worker, service: wrap(worker) as unknown as RemoteService, calls, files: new Map() };
}

export class WorkerClient {
  private running: Running | undefined;

  /** How many milliseconds the oldest open call has waited. */
  get waited(): number {
    const [oldest] = this.running?.calls ?? [];
    return oldest ? performance.now() - oldest.since : 0;
  }

  /** Sends the worker any changes to `files`, and then asks it. This gives nothing if the worker is ended first. */
  ask<T>(files: ProjectFiles, question: (service: RemoteService) => Promise<T>): Promise<T | undefined> {
    this.running ??= start();
    const { running } = this;
    if (running.files !== files) void running.service.changeFiles(changesBetween(running.files, files));
    running.files = files;
    let settlers: Pick<Call, "drop" | "fail"> = { drop() {}, fail() {} };
    const answer = new Promise<T | undefined>((resolve, fail) => {
      settlers = { drop: () => resolve(undefined), fail };
      question(running.service).then(resolve, fail);
    }).finally(() => running.calls.delete(call));
    const call: Call = { since: performance.now(), answer, ...settlers };
    running.calls.add(call);
    return answer;
  }

  /**
   * Asks long work to return what it has so far, and waits for that. A worker that is stuck in a slow rule is ended.
   */
  async cancel(): Promise<void> {
    const { running } = this;
    if (!running || running.calls.size === 0) return;
    void running.service.cancel();
    const timer = setTimeout(() => this.running === running && this.end(), GRACE_MS);
    await Promise.allSettled([...running.calls].map(({ answer }) => answer));
    clearTimeout(timer);
  }

  end(): void {
    this.running?.worker.terminate();
    for (const { drop } of this.running?.calls ?? []) drop();
    this.running = undefined;
  }
}
