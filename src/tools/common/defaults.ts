/** Apart from the analyses, so that `--help` can show these without loading them. */
export const SIMULATE_DEFAULTS = { games: 10_000, bot: "random", moves: 10_000, seed: "0" } as const;
export const SOLVE_DEFAULTS = { moves: 50, states: 2_000_000, seed: "0" } as const;
export const ODDS_DEFAULTS = { bot: "random", states: 5_000_000 } as const;
export const MOST_WORKERS = 256;
