/** A worker as the page sees it. It starts when it is first needed, and can be ended in the middle of anything. */
import { wrap } from "comlink";
import type { ProjectFiles } from "../../library/project/project.js";
import { partOfPage } from "../this-page.js";
import type { FileChanges, Service } from "./service.js";

/** Like comlink's `Remote`, which would split a promise of a union into a union of promises. */
export type RemoteService = {
  [Name in keyof Service]: (...args: Parameters<Service[Name]>) => Promise<Awaited<ReturnType<Service[Name]>>>;
};

let source: string | undefined;

interface Running {
  readonly worker: Worker;
  readonly service: RemoteService;
  /** For each call that is under way: when it began, and how to settle it if the worker goes. */
  readonly calls: Set<{ readonly since: number; drop(): void; fail(error: Error): void }>;
  files: ProjectFiles;
}

export function changesBetween(before: ProjectFiles, after: ProjectFiles): FileChanges {
  const gone = [...before.keys()].filter((path) => !after.has(path)).map((path) => [path, null] as const);
  return [...gone, ...[...after].filter(([path, text]) => before.get(path) !== text)];
}

function start(): Running {
  source ??= URL.createObjectURL(new Blob([partOfPage("worker")], { type: "text/javascript" }));
  const worker = new Worker(source);
  const calls: Running["calls"] = new Set();
  worker.addEventListener("error", ({ message }) => {
    for (const { fail } of calls) fail(new Error(message || "The browser did not let the game's worker start."));
  });
  return { worker, service: wrap<Service>(worker), calls, files: new Map() };
}

export class WorkerClient {
  private running: Running | undefined;

  /** For how many milliseconds the oldest call has had no answer. */
  get waited(): number {
    const [oldest] = this.running?.calls ?? [];
    return oldest ? performance.now() - oldest.since : 0;
  }

  /** The worker has `files` by the time that it is asked. It gives nothing if the worker is ended first. */
  ask<T>(files: ProjectFiles, question: (service: RemoteService) => Promise<T>): Promise<T | undefined> {
    this.running ??= start();
    const { running } = this;
    if (running.files !== files) void running.service.changeFiles(changesBetween(running.files, files));
    running.files = files;
    return new Promise<T | undefined>((resolve, fail) => {
      const call = { since: performance.now(), drop: () => resolve(undefined), fail };
      running.calls.add(call);
      question(running.service)
        .then(resolve, fail)
        .finally(() => running.calls.delete(call));
    });
  }

  cancel(): void {
    void this.running?.service.cancel();
  }

  end(): void {
    this.running?.worker.terminate();
    for (const { drop } of this.running?.calls ?? []) drop();
    this.running = undefined;
  }
}
