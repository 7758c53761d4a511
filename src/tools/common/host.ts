import { UsageError } from "../../engine/problems/usage-error.js";
import type { Memory } from "./memory.js";
import { type Files, memoryFiles } from "./memory-files.js";
import type { Storage } from "./storage.js";

/** Workers that all started with the same data, so that any of them can run any task. */
export interface WorkerPool<Task, Result> {
  run(task: Task): Promise<Result>;
  /** Asks each task, begun or not, to end with what it has so far. */
  stop(): void;
  /** Ends the workers, whatever they are doing. */
  close(): Promise<void>;
}

export interface Threads {
  cores(): number;
  start<Task, Result>(data: object, count: number): Promise<WorkerPool<Task, Result>>;
}

/** All that a tool needs of the platform that it runs on. */
export interface Host {
  /** A browser has no disk. */
  readonly disk?: Storage;
  /** Without threads, all work is done on the caller's thread. */
  readonly threads?: Threads;
  memory(): Promise<Memory>;
  /** Quotes a word for the user's shell, so that a command that we advise can be pasted. */
  shellWord(word: string): string;
}

export function storageOf({ disk }: Host, files: Files | undefined): Storage {
  if (files) return memoryFiles(files);
  if (disk) return disk;
  throw new UsageError('there is no disk here, so the option files is needed, as in { "game.yaml": text }');
}
