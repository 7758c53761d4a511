/** What a report for people calls a bot and a seat. */
import type { Schedule } from "../analysis/simulate/plan.js";

/** A bot with more seats than another wins more games for that alone. */
export function botLabel({ bots }: Schedule, name: string): string {
  const seats = bots.filter((bot) => bot === name).length;
  return seats > 1 && seats < bots.length ? `${name} (${seats} seats)` : name;
}

/** With its bot, if several bots keep their seats. */
export function seatLabel({ bots, rotate }: Schedule, name: string, seat: number): string {
  return new Set(bots).size > 1 && !rotate && seat >= 0 ? `${name} (${bots[seat]})` : name;
}
