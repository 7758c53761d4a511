/** What `rulebook odds` prints for a person. */

import { choiceName } from "../../engine/model/choice-names.js";
import { changingIn } from "../../engine/model/facts.js";
import type { Model } from "../../engine/model/model.js";
import { listOf, TEXT } from "../../engine/model/types.js";
import type { Palette } from "../../engine/problems/show.js";
import { counted, printable } from "../../engine/problems/words.js";
import { table } from "../common/table.js";
import { type Distribution, TOLERANCE } from "../exact/mean.js";
import { UNFINISHED, winnerLabel } from "../explore/results.js";
import { histogram } from "./histogram.js";
import type { OddsReport } from "./odds.js";
import type { RollText } from "./retrace.js";

/** A chance that is above 0 never shows as 0%. */
export function percent(chance: number): string {
  return chance > 0 && chance < 1e-7 ? `${(100 * chance).toExponential(1)}%` : `${(100 * chance).toFixed(5)}%`;
}

function mean(value: number | null): string {
  return value === null ? "none" : String(Number(Math.abs(value) < 1 ? value.toFixed(7) : value.toPrecision(8)));
}

/** A text is shown as it would be in a list, so it is quoted if it is empty or has a comma. */
function showRoll(roll: RollText): string {
  return typeof roll === "string" ? choiceName([roll], listOf(TEXT)) : `[${roll.map(showRoll).join(", ")}]`;
}

function verdict({ stop, states, unresolved, exploitability, fault }: OddsReport): string {
  const seen = counted(states, "state");
  const left = `${percent(unresolved)} of games are unresolved, and are measured as they stood.`;
  const gain = `Its exploitability is ${Number(exploitability?.toPrecision(2))}: on average, a seat could gain that much score by playing otherwise.`;
  switch (stop) {
    case "equilibrium":
      return `Odds under an approximate equilibrium, from ${seen}.\n${gain}\nAnother equilibrium would have the same scores, but its other figures may differ.`;
    case "resolved":
      return `Exact odds, from ${seen}.`;
    case "unsettled":
      return `Followed ${seen}. The games that are left are rare, but large enough to matter, and the rules cannot play them further.`;
    case "rounding":
      return `Followed all ${seen}, but ${percent(unresolved)} was lost in rounding.`;
    case "states":
      return `Stopped at the limit of ${seen}. ${left}\nRaise --states, or use simulate for an estimate.`;
    case "memory":
      return `Stopped at the limit of memory, after ${seen}. ${left}\nUse simulate for an estimate.`;
    case "interrupted":
      if (exploitability !== undefined && unresolved < TOLERANCE)
        return `Stopped by Ctrl-C, with the strategy found so far.\n${gain}`;
      return `Stopped by Ctrl-C after ${seen}. ${left}`;
    case "fault": {
      const { commands = [], rolls = [] } = fault ?? {};
      return [
        `Stopped at a fault, after ${seen}.${commands.length > 0 ? " These moves lead to it:" : ""}`,
        ...commands.map((command) => `  ${command}`),
        ...(rolls.length > 0 ? [`The draws were ${showRoll(rolls)}.`] : []),
      ].join("\n");
    }
  }
}

function notes({ endings, endless, unsettled }: OddsReport): string[] {
  const stuck = endings.unfinished - endless;
  return [
    ...(unsettled.length > 0
      ? ["A figure marked ~ is not settled: the games that were not followed could change it."]
      : []),
    ...(stuck > 1e-12 ? [`In ${percent(stuck)} of games a bot has no move, and they are measured there.`] : []),
    ...(endless > 0 ? [`${percent(endless)} of games never end. They count in no mean of moves.`] : []),
  ];
}

/** A variable that nothing changes is left out, unless it was `asked` for. */
function tables(colours: Palette, report: OddsReport, model: Model, asked: readonly string[]): string[] {
  const { seats = {}, draws = 0, unresolved, moves, score } = report;
  const changing = changingIn(model);
  const constants = model.variables.filter((variable) => !changing.has(variable)).map(({ name }) => name);
  const marked = (figure: string, text: string): string => (report.unsettled.includes(figure) ? `~${text}` : text);
  const chance = (share: number): string => marked("chances", percent(share));
  const bySeat = Object.entries(seats).map(([name, seat]) => [
    name,
    seat.bot,
    chance(seat.wins),
    marked(`score ${name}`, mean(seat.score)),
  ]);
  const drawn = draws > 0 ? `\n${chance(draws)} of games are draws.` : "";
  const endings = Object.entries(report.endings)
    .filter(([name, share]) => share > 0 || name !== UNFINISHED)
    .map(([name, share]) => [name, chance(share)]);
  if (unresolved >= TOLERANCE) endings.push(["unresolved", percent(unresolved)]);
  const hasOtherWinners = Object.keys(report.winners).some((name) => !Object.hasOwn(seats, name));
  const winners = hasOtherWinners
    ? Object.entries(report.winners).map(([name, share]) => [winnerLabel(name), chance(share)])
    : [];
  const metrics = Object.keys(report.metrics).filter((name) => asked.includes(name) || !constants.includes(name));
  const { distribution } = report;
  const scores: Array<[string, Distribution]> = distribution.seats
    ? Object.entries(distribution.seats).map(([name, pairs]) => [`score (${name})`, pairs])
    : [["score", distribution.score]];
  const spreads = [
    ...(model.score ? scores : []),
    ...metrics.map((name) => [name, distribution.metrics[name]] as const),
  ];
  const means = [
    ["moves", marked("moves", mean(moves))],
    ...(model.score && bySeat.length === 0 ? [["score", marked("score", mean(score))]] : []),
    ...metrics.map((name) => [name, marked(`metric ${name}`, mean(report.metrics[name]))]),
  ];
  return [
    ...(bySeat.length > 0 ? [table(colours, ["Seat", "Bot", "Wins", "Score"], bySeat, [0, 1]) + drawn] : []),
    table(colours, ["Ending", "Chance"], endings),
    ...(winners.length > 0 ? [table(colours, ["Winner", "Chance"], winners)] : []),
    table(colours, ["Measure", "Mean"], means),
    ...spreads.flatMap(([name, pairs]) => (pairs.length > 1 ? [histogram(colours, name, pairs, chance)] : [])),
  ];
}

export function showOdds(colours: Palette, report: OddsReport, model: Model, asked: readonly string[]): string {
  const figures = report.fault ? [] : [...tables(colours, report, model, asked), ...notes(report)];
  return [printable(verdict(report)), ...figures].join("\n\n");
}
