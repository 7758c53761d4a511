/** What a report for people calls a bot, a seat and an ending. */
import { UNFINISHED } from "../../explore/results.js";
import type { Plan } from "../plan.js";

/** Says how many seats the bot has if that could be unfair, as in "random (2 seats)". */
export function botLabel({ bots }: Plan, name: string): string {
  const seats = bots.filter((bot) => bot === name).length;
  return seats > 1 && seats < bots.length ? `${name} (${seats} seats)` : name;
}

/** Adds the seat's bot, as in "Red (random)", if several bots keep their seats. */
export function seatLabel({ bots, rotate }: Plan, name: string, seat: number): string {
  return new Set(bots).size > 1 && !rotate && seat >= 0 ? `${name} (${bots[seat]})` : name;
}

/** Over a column of cards, the name "won" alone would read as if the card had won. So it is "ending won". */
export function endingLabel(name: string): string {
  return name === UNFINISHED ? name : `ending ${name}`;
}
