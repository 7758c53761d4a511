/** In bytes: what the machine has, and the most that the JavaScript heap may hold. */
export interface Memory {
  readonly machine: number;
  readonly heap: number;
}

/** Offsets into the packed states have 32 bits, and a guided search keeps its queue on the heap. */
export function roomFor({ machine, heap }: Memory, isGuided: boolean): number {
  return Math.min(machine / 2, 4e9, isGuided ? heap : Infinity);
}
