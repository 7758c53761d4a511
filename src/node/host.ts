/** What the tools get from Node: the disk, threads, the size of memory, and the shell's quoting. */
import { quoteFor, shellOf } from "../engine/problems/shell.js";
import type { Host } from "../tools/common/host.js";
import { disk } from "./disk.js";
import { memory } from "./memory.js";
import { threads } from "./threads.js";
import { writeUpdate } from "./write.js";

/** Quotes a word as it must be typed in the user's shell. */
export function shellWord(word: string): string {
  return quoteFor(shellOf(process.platform, process.env), word);
}

export const nodeHost: Required<Host> = { disk: { reader: disk, writeUpdate }, threads, memory, shellWord };
