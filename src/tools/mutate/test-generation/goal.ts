import type { Recording } from "../fuzzer/plan.js";

/** Something that a scenario is there to show. */
export interface Goal {
  /** The rule that it pins: "action hire". */
  readonly part: string;
  /** After how many steps a game shows it, if it does. */
  showsAfter(recording: Recording): number | undefined;
  /** The game that is easiest to read, of this one and others that show it. */
  simplest?(found: Recording): Recording;
}

/** A game that ends as it shows a goal. */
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
