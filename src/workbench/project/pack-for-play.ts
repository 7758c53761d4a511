/** Packs a page for play alone, with whatever its author settles ahead so that the opening screen need not ask. */
import type { Setting } from "../../engine/content/merge/settings.js";
import { isBest, unknownBot } from "../../engine/play/bots/bot-names.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { seatNamed, unknownSeat } from "../../engine/play/seating.js";
import { ContentError, contentError } from "../../engine/problems/problems.js";
import { labelledText } from "../../engine/problems/source-text.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { quote, series } from "../../engine/problems/words.js";
import type { Reader } from "../../engine/project/reader.js";
import { memoryFiles } from "../../tools/common/memory-files.js";
import { type PageProject, pageProjectOf } from "../page.js";
import { FRIENDS } from "../session/play-record.js";
import { opponentsOf } from "../session/playtest/opponents.js";
import { loaderOfPage, loadSelected } from "../session/selection.js";
import { type Packed, packProject } from "./pack.js";

export interface PlayOptions {
  readonly mods: readonly string[];
  readonly settings: readonly Setting[];
  readonly against?: string;
  readonly as?: string;
}

function checkSeating(game: CompiledGame, { against, as }: PlayOptions): void {
  const { model } = game;
  const flag = against !== undefined ? "--against" : as !== undefined ? "--as" : undefined;
  if (flag && game.seatCount < 2 && !model.seats?.formula)
    throw new UsageError(`${flag} needs a game with several seats, and ${quote(model.title)} has one`);
  if (against === FRIENDS && as !== undefined) throw new UsageError("friends take every seat, so leave out --as");
  const noSeat = as === undefined ? undefined : unknownSeat(game, labelledText("--as", as));
  if (noSeat) throw contentError(noSeat);
  const { levels, bots, leftSeats } = opponentsOf(game);
  const left = leftSeats.get(against ?? "");
  if (left !== undefined && as !== undefined && left !== game.seatNames[seatNamed(game, as)])
    throw new UsageError(`that bot has no move as ${quote(left)}, so the player must take that seat`);
  const offered = [...levels, ...bots, FRIENDS];
  if (against === undefined || offered.includes(against)) return;
  const isBot = !isBest(model, against) && !unknownBot(model, labelledText("--against", against));
  if (isBot && offered.length > 1) return;
  const why = levels.length === 0 && bots.length > 0 ? " The computer's levels need the game to have a 'guess'." : "";
  const choices = series(offered.map(quote), "or");
  throw new UsageError(`a page cannot play ${quote(model.title)} against ${quote(against)}. Give ${choices}.${why}`);
}

/** Nobody can mend a game in such a page, so this throws a ContentError if one has errors. */
export async function packForPlay(
  reader: Reader,
  named: readonly string[],
  options: PlayOptions,
): Promise<{ packed: Packed; project: PageProject }> {
  const { mods, settings, against, as } = options;
  const packed = await packProject(reader, named, { mods, settings, playOnly: true });
  if (packed.problems.some(({ severity }) => severity === "error")) throw new ContentError(packed.problems);
  const project = { ...pageProjectOf(packed), settled: { against, as, answered: settings.map(({ name }) => name) } };
  const games = loaderOfPage(memoryFiles(packed.files).reader);
  for (const selection of project.games) checkSeating(loadSelected(games, selection).game, options);
  return { packed, project };
}
