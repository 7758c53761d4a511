/** The refusals that every game has. Golden files hold these words, so they never change. */
export const BUILT_IN_REFUSALS = {
  unknown_command: "No such command.",
  bad_argument: "That command does not take that.",
  game_over: "The game is over.",
} as const;

export type BuiltInRefusal = keyof typeof BUILT_IN_REFUSALS;

export function isBuiltInRefusal(outcome: string): outcome is BuiltInRefusal {
  return Object.hasOwn(BUILT_IN_REFUSALS, outcome);
}
