/** The machine's memory, and the most that the JavaScript heap may hold, in bytes. */
export interface Memory {
  readonly machine: number;
  readonly heap: number;
}

/** Returns the bytes that a search may use. Offsets into its states have 32 bits, and `--toward` queues on the heap. */
export function memoryBudget({ machine, heap }: Memory, isGuided: boolean): number {
  return Math.min(machine / 2, 4e9, isGuided ? heap : Infinity);
}
