/**
 * The option `csv`: a row for each game. The rows are made where the games are played, and are handed on batch by batch
 * in the order of the games, so no run holds them all.
 */
import { winnerNames } from "../../engine/check/formulas/winner.js";
import { isList } from "../../engine/model/types.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { type CsvValue, csvRow, markFor } from "../common/csv.js";
import { metricsOf } from "../explore/metrics.js";
import { UNFINISHED } from "../explore/results.js";
import type { CsvSink } from "./options.js";
import { botAt, type CsvLayout, type Plan, seedOf } from "./plan.js";
import type { GameCounter } from "./play/counter.js";
import type { SweptGame } from "./sweep.js";

/** Every file of games starts so. */
export const CSV_START = csvRow(["game", "seed"]).trimEnd();

/** Keeps the whole text, for the library and the page. */
export class CsvText implements CsvSink {
  text = "";

  begin(head: string): void {
    this.text = head;
  }

  add(rows: string): void {
    this.text += rows;
  }
}

/** Lists the names that the games may put in a row. A winner whose text is known only in play could be anything. */
function possibleNames({ model }: CompiledGame): string[] {
  return model.endings.flatMap(({ name, winner }) => [
    name,
    ...(winner && !isList(winner.type) ? winnerNames(winner).map((text) => text ?? "…") : []),
  ]);
}

/** A mod or a swept value may bring seats or variables of its own, so the columns are those of all the variants. */
export function csvLayout(
  games: readonly CompiledGame[],
  plan: Plan,
  mods: readonly string[],
  swept: readonly SweptGame[],
): CsvLayout {
  const seats = [...new Set(games.flatMap(({ seatNames }) => (seatNames.length > 0 ? seatNames : [""])))];
  const metrics = [...new Set(games.flatMap((game) => [...metricsOf(game, plan.metrics).keys()]))];
  const paths = swept[0]?.settings.map(({ path }) => `set ${path}`) ?? [];
  const cells = (mod: string, values: readonly CsvValue[] = paths.map(() => "")): CsvValue[] =>
    mods.length > 0 ? [mod, ...values] : [...values];
  const hasBase = swept.length === 0 || mods.length > 0 || plan.ban !== undefined;
  const variants = [
    hasBase ? cells("") : undefined,
    ...mods.map((mod) => cells(mod)),
    ...swept.map(({ settings }) =>
      cells(
        "",
        settings.map(({ text, value }) => (typeof value === "number" ? value : text)),
      ),
    ),
  ];
  const bySeat = (what: string): string[] => seats.map((seat) => `${what} ${seat}`.trim());
  const fixed = [
    "game",
    "seed",
    ...cells("mod", paths),
    ...bySeat("bot"),
    "moves",
    "ending",
    "winner",
    ...bySeat("score"),
  ];
  const head = csvRow([...fixed, ...metrics.map((name) => (fixed.includes(name) ? `metric ${name}` : name))]);
  const texts = [head, plan.seed, ...plan.bots, ...variants.flat(), ...games.flatMap(possibleNames)];
  return { head: markFor(texts.join("")) + head, seats, metrics, variants };
}

/** Returns the row of the game that a variant's counter has just played. */
export function gameRow(plan: Plan, variant: number, counter: GameCounter, number: number): string {
  const own = plan.csv?.variants[variant];
  if (!plan.csv || !own) return "";
  const { game, runner, standings, hasFaulted } = counter;
  const seats = plan.csv.seats.map((name) => (game.seatNames.length > 0 ? game.seatNames : [""]).indexOf(name));
  const bots = seats.map((seat) => (seat < 0 ? "" : botAt(plan, seat, number)));
  const figures = hasFaulted ? undefined : counter.figures();
  const { moves, ending, winner } = runner.engine.state;
  return csvRow([
    number,
    seedOf(plan, number),
    ...own,
    ...bots,
    ...(figures ? [moves, game.model.endings[ending]?.name ?? UNFINISHED, winner] : ["", "(fault)", ""]),
    ...seats.map((seat) => figures && standings.scores[seat]),
    ...plan.csv.metrics.map((name) => figures?.get(`metric ${name}`)),
  ]);
}
