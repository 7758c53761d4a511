/** `npm test` runs the random and the large tests at a small size. With `THOROUGH=1`, as in CI, they run at full size. */
export const sized = (quick, thorough) => (process.env.THOROUGH ? thorough : quick);

/** How many random cases a test tries. `FUZZ_RUNS` overrides both sizes. */
export const fuzzRuns = (quick, thorough) => Number(process.env.FUZZ_RUNS ?? sized(quick, thorough));
