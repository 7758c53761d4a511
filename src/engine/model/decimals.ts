/**
 * Decimals as a calculator gives them. Binary floating point cannot hold most decimals, so 100 * 1.15 comes out as
 * 114.99999999999999. Every result of arithmetic on a `number` is corrected here, as soon as it is made. So errors never
 * add up, and comparisons, roundings, bounds and text need no care of their own.
 */

/** How far a result may be from a simple fraction, as a share of its operands, and still be taken for that fraction. */
const FRACTION_ERROR = 4e-15;
/** Any value is near some fraction. A fraction is simple enough if it is this unlikely to be so near by accident. */
const ACCIDENT = 1e-5;
/** The largest error of one operation, as a share of its operands. */
const OPERATION_ERROR = 4.5e-16;
/** The largest power of ten that floating point holds exactly. */
const LARGEST_POWER = 1e22;

/** Finds a fraction such as 115, 3/10 or 2/3 that is within `error` of a value, by expanding its continued fraction. */
function simpleFraction(value: number, error: number): number | undefined {
  if (error >= ACCIDENT) return undefined;
  let numerator = Math.round(value);
  let denominator = 1;
  let lastNumerator = 1;
  let lastDenominator = 0;
  let rest = value - numerator;
  while (Math.abs(numerator / denominator - value) > error) {
    const term = Math.round(1 / rest);
    const nextNumerator = term * numerator + lastNumerator;
    const nextDenominator = term * denominator + lastDenominator;
    if (!(nextDenominator * nextDenominator * error < ACCIDENT)) return undefined;
    rest = 1 / rest - term;
    lastNumerator = numerator;
    lastDenominator = denominator;
    numerator = nextNumerator;
    denominator = nextDenominator;
  }
  return numerator / denominator;
}

/** Rounds a value at the 15th significant digit of a number as large as `size`. */
function toFifteenDigits(value: number, size: number): number {
  let power = 1;
  while (size * power < 1e14 && power < LARGEST_POWER) power *= 10;
  return Math.round(value * power) / power;
}

/**
 * Removes the binary error from the result of one operation. That error grows with `size`, which for a sum is the
 * larger operand: 1000.1 - 1000 is off by as much as 1000.1 is.
 */
export function corrected(result: number, size = Math.abs(result)): number {
  if (Number.isInteger(result) || !Number.isFinite(result)) return result;
  const fraction = simpleFraction(result, size * FRACTION_ERROR);
  // Adding 0 turns -0 into 0.
  if (fraction !== undefined) return fraction + 0;
  const decimal = toFifteenDigits(result, size);
  return Math.abs(decimal - result) <= size * OPERATION_ERROR ? decimal : result;
}

export function correctedSum(a: number, b: number): number {
  return corrected(a + b, Math.max(Math.abs(a), Math.abs(b)));
}

export function halfAwayFromZero(value: number): number {
  return value < 0 ? -Math.round(-value) : Math.round(value);
}

/** The most decimals that `Intl.NumberFormat` takes in Node 20. */
const MOST_FORMATTED = 20;

/** Formatters are cached by their number of decimals, as making one takes far longer than using it. */
const formats: Intl.NumberFormat[] = [];

/** Formats a value for `{value:.2f}`. A half goes away from zero, as with `round`, so 1.005 shows as 1.01. */
export function withDecimals(value: number, decimals: number): string {
  if (decimals > MOST_FORMATTED) return value.toFixed(decimals);
  formats[decimals] ??= new Intl.NumberFormat("en", {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
    useGrouping: false,
    signDisplay: "negative",
  });
  return formats[decimals].format(value);
}
