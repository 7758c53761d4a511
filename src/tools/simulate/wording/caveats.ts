/** Says when a simulation's figures mean little, and what to try instead. */

import type { Problem } from "../../../engine/problems/problem.js";
import { counted, grouped, series, shorten } from "../../../engine/problems/words.js";
import { sum } from "../../common/sum.js";
import { winnerLabel } from "../../explore/results.js";
import { ENDLESS_MOVES } from "../options.js";
import { botNamesOf, gamesPerSeed } from "../plan.js";
import {
  cutGames,
  type Simulation,
  type SweepVariant,
  settingsOf,
  shownVariants,
  sweptPaths,
  type Variant,
} from "../simulation.js";
import type { Report } from "../variant-report.js";

/** Fewer games than this may all end alike by chance. */
const FEWEST_GAMES = 5;

export const SKEWED =
  "A searching bot steered round a fault, so these figures may be wrong. Mend the rule, and run this again.";

export function isSkewed(warnings: readonly Problem[]): boolean {
  return warnings.some(({ code }) => code === "fault-ahead");
}

/** Returns the ending and the winner, if every game had the same ones. */
function sameResult(reports: readonly Report[]): { ending: string; winner?: string } | undefined {
  const games = sum(reports.map(({ games, faults }) => games - faults));
  const common = (of: "endings" | "winners"): string | undefined =>
    Object.keys(reports[0][of]).find((name) => sum(reports.map((report) => report[of][name] ?? 0)) === games);
  const [ending, winner] = [common("endings"), common("winners")];
  const hasWinners = reports.some(({ winners }) => Object.keys(winners).length > 0);
  return games >= FEWEST_GAMES && ending !== undefined && (winner !== undefined || !hasWinners)
    ? { ending, winner }
    : undefined;
}

function aboutEndings(variants: readonly Variant[]): string | undefined {
  const same = sameResult(variants.map(({ report }) => report));
  if (!same || same.ending === "unfinished") return undefined;
  const won = same.winner === undefined ? "" : `, won by ${winnerLabel(same.winner)}`;
  return `Every game ended in ${same.ending}${won}, so the endings say little about balance.`;
}

/** Names some points of a sweep, as in "target=300,400", or of a grid, as in "a=1 b=2; a=1 b=3". */
function pointsText(points: readonly SweepVariant[]): string {
  const [{ settings }] = points;
  if (settings.length > 1) return shorten(points.map((point) => settingsOf(point).join(" ")).join("; "));
  return `${settings[0].path}=${shorten(points.map((point) => point.settings[0].text).join(","))}`;
}

/** Says which variants are meant, such as " at target=300,400". It returns "" if all of them are. */
function whichOf({ base, mods, sweep }: Simulation, some: readonly Variant[], all: readonly Variant[]): string {
  if (some.length === all.length) return "";
  const values = sweep.filter((variant) => some.includes(variant));
  const places = [
    ...(some.includes(base) ? ["as it is"] : []),
    ...mods.filter((mod) => some.includes(mod)).map(({ name }) => `with ${name}`),
    ...(values.length > 0 ? [`at ${pointsText(values)}`] : []),
  ];
  return ` ${series(places, "or")}`;
}

function aboutCutGames(simulation: Simulation, variants: readonly Variant[]): string[] {
  const { plan } = simulation;
  const endless = variants.filter((variant) => variant.report.moveLimit !== plan.moves && cutGames(variant) > 0);
  const never = `These bots never ended the game${whichOf(simulation, endless, variants)}, so it is cut at ${ENDLESS_MOVES} moves. To play further, give --moves.`;
  const games = sum(variants.map(({ report }) => report.games - report.faults));
  const others = variants.filter((variant) => !endless.includes(variant) && variant.hasEndings);
  const cut = sum(others.map(cutGames));
  const which = cut === games ? "No game ended" : `${grouped(cut)} of ${counted(games, "game")} did not end`;
  return [
    ...(endless.length > 0 ? [never] : []),
    ...(cut > 0 ? [`${which} within --moves ${plan.moves}, so the figures have them as they stood then.`] : []),
  ];
}

function aboutSweep(simulation: Simulation): string | undefined {
  const paths = sweptPaths(simulation);
  const swept = Object.fromEntries(paths.map((path) => [path, null]));
  const results = simulation.sweep.map(({ report: { endings, winners, moves, score, outcomes, metrics } }) =>
    JSON.stringify([endings, winners, moves, score, outcomes, { ...metrics, ...swept }]),
  );
  if (results.length < 2 || new Set(results).size > 1) return undefined;
  return `The figures are the same at every value of ${series(paths, "and")}.`;
}

/** This looks at every variant, because a mod or a swept value may be what leaves a bot with no move. */
function aboutStalls({ plan, sweep }: Simulation, variants: readonly Variant[]): string[] {
  return botNamesOf(plan).flatMap((name, i) => {
    const stalls = sum(variants.map((variant) => variant.stalls[i]));
    if (stalls === 0) return [];
    const all = sum(variants.map(({ report }) => report.games - report.faults));
    const games = variants.length > 1 ? `${grouped(stalls)} of all ${counted(all, "game")}` : counted(stalls, "game");
    if (variants.every(({ botMoves }) => botMoves[i] === 0))
      return `The bot ${name} never had a move, which left ${games} unfinished.`;
    const values = sweep.filter((variant) => variant.stalls[i] > 0);
    const isSome = values.length > 0 && values.length < sweep.length;
    const where = isSome ? ` In the sweep, that was at ${pointsText(values)}.` : "";
    return `The bot ${name} was left with no move in ${games}, and play stopped there.${where}`;
  });
}

function aboutBans({ plan, bans, base }: Simulation): string | undefined {
  if (bans.length === 0 || base.report.games < FEWEST_GAMES) return undefined;
  if (bans.some(({ score }) => score.difference !== 0)) return undefined;
  return `No ${plan.forces ? "forced row" : "ban"} changed the score.${base.hasScore ? "" : " The game has no 'score', so only wins count."}`;
}

/** With `--rotate`, a ban also moves among the seats, even if one bot has them all. */
function aboutRotation({ plan, base }: Simulation): string[] {
  const seats = plan.rotate && plan.ban !== undefined ? base.seatNames.length : gamesPerSeed(plan);
  const { games } = base.report;
  const played = games % seats;
  if (played === 0) return [];
  const whole = games - played + seats;
  return [
    `The last rotation has ${played} of its ${seats} games, so the seats were not shared evenly. Use --games ${whole}.`,
  ];
}

export function caveatsOf(simulation: Simulation): string[] {
  const { plan, hasActions, searches } = simulation;
  const names = botNamesOf(plan);
  const variants = shownVariants(simulation);
  if (!hasActions || variants.every(({ report }) => report.games === report.faults)) return [];
  const caveats = [
    ...aboutStalls(simulation, variants),
    aboutEndings(variants),
    aboutSweep(simulation),
    aboutBans(simulation),
  ].filter((caveat) => caveat !== undefined);
  const isRandom = names.length === 1 && names[0] === "random";
  if (isRandom) caveats.push("The moves are random, which may say little about good play.");
  const better =
    caveats.length > 0 && !searches ? ["For stronger play, try rulebook balance, which chooses its own bots."] : [];
  const seating =
    names.length > 1 && !plan.rotate
      ? ["Each bot kept its seat. Add --rotate to tell a good bot from a good seat."]
      : [];
  return [...aboutCutGames(simulation, variants), ...caveats, ...better, ...seating, ...aboutRotation(simulation)];
}
