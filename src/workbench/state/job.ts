/** Long work in a worker of its own, with progress and a way to stop. */
import { signal } from "@preact/signals";
import { proxy } from "comlink";
import type { ProjectFiles } from "../project/project.js";
import type { Attempt, Notice } from "../session/notice.js";
import { type RemoteService, WorkerClient } from "../worker/client.js";

type Task<T> = (
  service: RemoteService,
  onProgress: (done: number, total: number) => void,
  onWarning: (text: string) => void,
) => Promise<Attempt<T>>;

export class Job {
  /** The share of the work that is done, from 0 to 1. It is undefined while nothing runs. */
  readonly progress = signal<number | undefined>(undefined);
  /** Why the last run failed. */
  readonly notice = signal<Notice | undefined>(undefined);
  /** What the run that is under way has warned of, such as that it will be long. */
  readonly warning = signal<string | undefined>(undefined);
  private worker: WorkerClient | undefined;

  /** Any run that is under way is ended first. */
  async run<T>(files: ProjectFiles, task: Task<T>): Promise<T | undefined> {
    this.end();
    const worker = new WorkerClient();
    this.worker = worker;
    this.progress.value = 0;
    const onProgress = proxy((done: number, total: number) => {
      if (this.worker === worker) this.progress.value = done / Math.max(1, total);
    });
    this.warning.value = undefined;
    const onWarning = proxy((text: string) => {
      if (this.worker === worker) this.warning.value = text;
    });
    try {
      const result = await worker.ask(files, (service) => task(service, onProgress, onWarning));
      if (result && "value" in result) return result.value;
      if (this.worker === worker)
        this.notice.value = result?.notice ?? { message: "Stopped before there was a result." };
      return undefined;
    } finally {
      worker.end();
      if (this.worker === worker) this.finish();
    }
  }

  cancel(): void {
    void this.worker?.cancel();
  }

  /** Ends the run without a result or a notice. */
  end(): void {
    this.worker?.end();
    this.finish();
    this.notice.value = undefined;
  }

  private finish(): void {
    this.worker = undefined;
    this.progress.value = undefined;
  }
}
