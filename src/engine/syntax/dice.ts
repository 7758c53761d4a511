/**
 * Dice notation, such as `2d6+1`. A value of the type `dice` is that text in one standard spelling, so equal dice
 * compare equal, and the state stores them as it does any text.
 */
import { LIMITS } from "../problems/limits.js";
import { grouped } from "../problems/words.js";

/** One part of a sum: `count` dice of so many `sides`, or with no `sides`, the plain number `count`. */
export interface DiceTerm {
  readonly sign: 1 | -1;
  readonly count: number;
  readonly sides?: number;
}

const TERM = /(?:^\s*([-+−–]?)|([-+−–]))\s*(?:(\d*)d([1-9]\d*)|(\d+))\s*/giy;

/** Gives nothing if the text is not dice notation. */
export function parseDice(text: string): DiceTerm[] | undefined {
  const matches = [...text.matchAll(TERM)];
  if (text === "" || matches.map(([all]) => all).join("") !== text) return undefined;
  return matches.map(([, firstSign, sign = firstSign, count, sides, plain]) => ({
    sign: sign === "" || sign === "+" ? 1 : -1,
    count: Number(plain ?? (count || 1)),
    sides: sides === undefined ? undefined : Number(sides),
  }));
}

export function spellDice(terms: readonly DiceTerm[]): string {
  const parts = terms.map(({ sign, count, sides }) => `${sign < 0 ? "-" : "+"}${count}${sides ? `d${sides}` : ""}`);
  return parts.join("").replace(/^\+/, "");
}

/** Says which limit the dice pass, if they pass one. */
export function excessOf(terms: readonly DiceTerm[]): string | undefined {
  const dice = terms.reduce((total, { count, sides }) => total + (sides ? count : 0), 0);
  if (dice > LIMITS.dice) return `the limit of ${grouped(LIMITS.dice)} dice in one roll`;
  if (terms.length > LIMITS.diceTerms) return `the limit of ${LIMITS.diceTerms} parts in one roll`;
  const isLarge = terms.some(({ count, sides = count }) => sides > LIMITS.diceNumber);
  return isLarge ? `the limit of ${grouped(LIMITS.diceNumber)} for a number in dice` : undefined;
}

/** Gives dice in their standard spelling, so `D6 + 1` gives `1d6+1`. Dice that pass a limit give nothing. */
export function readDice(text: string): string | undefined {
  const terms = parseDice(text);
  return terms && !excessOf(terms) ? spellDice(terms) : undefined;
}

/** Whether a text is dice notation with a die in it, and not a plain number. */
export function hasDie(text: string): boolean {
  return parseDice(text)?.some(({ sides }) => sides) ?? false;
}
