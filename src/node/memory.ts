import { totalmem } from "node:os";
import type { Memory } from "../tools/common/host.js";

export async function memory(): Promise<Memory> {
  // Importing this at the top would slow the start of every command.
  const { getHeapStatistics } = await import("node:v8");
  return {
    machine: Math.min(totalmem(), process.constrainedMemory() || Infinity),
    heap: getHeapStatistics().heap_size_limit,
  };
}
