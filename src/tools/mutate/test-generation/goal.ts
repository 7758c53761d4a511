import type { Recording } from "../fuzzer/plan.js";

/** Something that a scenario must show: that a mutant differs, or that some data is used. */
export interface Goal {
  /** The rule that it tests, such as "action hire". */
  readonly part: string;
  /** Returns the number of steps after which a game shows the goal, if it does. */
  showsAfter(recording: Recording): number | undefined;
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
