import type { Recording } from "../witness/plan.js";

/** Something that a scenario is there to show. */
export interface Goal {
  /** The rule that it pins: "action hire". */
  readonly part: string;
  /** After how many steps a game shows it, if it does. */
  showsAfter(recording: Recording): number | undefined;
}

/** A scenario in the making. */
export interface Draft {
  recording: Recording;
  readonly goals: Goal[];
}

export function showsAll(goals: readonly Goal[], recording: Recording): boolean {
  return goals.every((goal) => goal.showsAfter(recording) !== undefined);
}
