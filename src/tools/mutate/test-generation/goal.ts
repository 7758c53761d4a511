import type { Recording } from "../fuzzer/plan.js";

/** Something that a scenario must show: that a mutant differs, or that a branch is taken. */
export interface Goal {
  /** The rule that it tests, such as "action hire". */
  readonly part: string;
  /** Returns the number of steps after which a game shows the goal, if it does. */
  showsAfter(recording: Recording): number | undefined;
  /** Returns a game that shows the goal and is easier to read, or else the same one. */
  simplest?(found: Recording): Recording;
}

/** A game whose last step shows a goal. */
export interface Witness {
  readonly goal: Goal;
  readonly recording: Recording;
}

/** A scenario in the making. */
export interface Draft {
  recording: Recording;
  readonly goals: Goal[];
}

export function showsAll(goals: readonly Goal[], recording: Recording): boolean {
  return goals.every((goal) => goal.showsAfter(recording) !== undefined);
}
