/** What a report for people calls a bot, a seat and an ending. */
import { UNFINISHED } from "../../explore/results.js";
import type { Plan } from "../plan.js";

/** A bot with more seats than another wins more games for that alone. */
export function botLabel({ bots }: Plan, name: string): string {
  const seats = bots.filter((bot) => bot === name).length;
  return seats > 1 && seats < bots.length ? `${name} (${seats} seats)` : name;
}

/** With its bot, if several bots keep their seats. */
export function seatLabel({ bots, rotate }: Plan, name: string, seat: number): string {
  return new Set(bots).size > 1 && !rotate && seat >= 0 ? `${name} (${bots[seat]})` : name;
}

/** An ending's name alone, such as "won", would read as a figure of the row that it stands over. */
export function endingLabel(name: string): string {
  return name === UNFINISHED ? name : `ending ${name}`;
}
