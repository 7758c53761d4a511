/** Reads bools and numbers in plain data. Each function gives undefined for a text that is not of its type. */

const BOOLS = new Map([
  ["true", true],
  ["yes", true],
  ["false", false],
  ["no", false],
]);

export function readBool(text: string): boolean | undefined {
  return BOOLS.get(text.toLowerCase());
}

export function readNumber(text: string): number | undefined {
  const value = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i.test(text) ? Number(text) + 0 : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}

export function readInt(text: string): number | undefined {
  const value = /^[-+]?\d+$/.test(text) ? Number(text) + 0 : Number.NaN;
  return Number.isSafeInteger(value) ? value : undefined;
}
