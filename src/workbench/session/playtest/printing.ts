/** The cards to print. They show the game as it opens, so that no card has the wounds of the game in progress. */
import { MatchRunner } from "../../../engine/play/match-runner.js";
import { printedCards } from "../../../engine/play/table/printed-cards.js";
import type { Face } from "../../../engine/play/table/table.js";
import { UsageError } from "../../../engine/problems/usage-error.js";
import { grouped, quote } from "../../../engine/problems/words.js";
import type { LoadedGame } from "../../../engine/scenario/game-loader.js";

const MOST_CARDS = 2000;

export interface Deck {
  /** The tables that could be printed. Those that the layout shows as cards come first, and then the largest. */
  readonly tables: readonly string[];
  readonly table: string;
  readonly faces: readonly Face[];
}

export function deckOf({ game }: LoadedGame, wanted: string | undefined): Deck {
  const { tables, panels } = game.model;
  const shown = panels.flatMap(({ is, locals, loops }) => {
    const type = is === "cards" ? locals[loops.length].type : undefined;
    return type?.is === "entity" ? [type.table] : [];
  });
  const bySize = tables.map(({ table }) => table).sort((a, b) => b.keys.length - a.keys.length);
  const all = [...new Set([...shown, ...bySize])].filter(({ keys }) => keys.length > 1);
  const table = all.find(({ name }) => name === wanted) ?? all.at(0);
  if (!table) throw new UsageError("This game has no table with rows, so it has no cards to print.");
  if (table.keys.length - 1 > MOST_CARDS)
    throw new UsageError(`${quote(table.name)} has over ${grouped(MOST_CARDS)} rows, which is too many to print.`);
  const faces = printedCards(new MatchRunner(game, { seed: "0" }), table.name);
  return { tables: all.map(({ name }) => name), table: table.name, faces };
}
