export const SIMULATE_DEFAULTS = { games: 10_000, bot: "random", moves: 200, seed: "0" } as const;
