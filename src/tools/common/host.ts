import { UsageError } from "../../engine/problems/usage-error.js";
import type { Threads } from "../simulate/play/threads.js";
import type { Memory } from "./memory.js";
import { type Files, memoryFiles } from "./memory-files.js";
import type { Storage } from "./storage.js";

/** All that the library needs of the platform that it runs on. */
export interface Host {
  /** A browser has none. */
  readonly disk?: Storage;
  /** With none, all work is done on the caller's thread. */
  readonly threads?: Threads;
  memory(): Promise<Memory>;
  /** A word as it must be typed in the user's shell, for a command that is advised. */
  shellWord(word: string): string;
}

export function storageOf({ disk }: Host, files: Files | undefined): Storage {
  if (files) return memoryFiles(files);
  if (disk) return disk;
  throw new UsageError('there is no disk here, so the option files is needed, as in { "game.yaml": text }');
}
