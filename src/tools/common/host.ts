/** What the tools need of the platform that they run on, which is Node or a browser. */
import type { Source } from "../../engine/problems/place.js";
import type { Reader } from "../../engine/project/reader.js";

/** Where files are read and written: the disk, or the option `files`. */
export interface Storage {
  readonly reader: Reader;
  /** Records a scenario's new transcript, in its golden file or in the scenario itself. */
  writeUpdate(scenario: string, update: Source): void;
}

/** The machine's memory, and the most that the JavaScript heap may hold, in bytes. */
export interface Memory {
  readonly machine: number;
  readonly heap: number;
}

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

export interface Host {
  /** A browser has no disk. */
  readonly disk?: Storage;
  /** Without threads, all work is done on the caller's thread. */
  readonly threads?: Threads;
  memory(): Promise<Memory>;
  /** Quotes a word for the user's shell, so that a command that we advise can be pasted. */
  shellWord(word: string): string;
}

/** Returns the bytes that a search may use. Offsets into its states have 32 bits, and `--toward` queues on the heap. */
export function memoryBudget({ machine, heap }: Memory, isGuided: boolean): number {
  return Math.min(machine / 2, 4e9, isGuided ? heap : Infinity);
}
