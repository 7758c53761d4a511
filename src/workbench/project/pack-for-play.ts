/** Packs a page for play alone, with whatever its author settles ahead so that the opening screen need not ask. */
import type { Setting } from "../../engine/content/merge/settings.js";
import { toYaml } from "../../engine/content/yaml/print.js";
import { isBest, unknownBot } from "../../engine/play/bots/bot-names.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { seatNamed, unknownSeat } from "../../engine/play/seating.js";
import { distinct, type Problem } from "../../engine/problems/problem.js";
import { ContentError, contentError } from "../../engine/problems/problems.js";
import { labelledText } from "../../engine/problems/source-text.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { quote, series } from "../../engine/problems/words.js";
import type { Reader } from "../../engine/project/reader.js";
import { memoryFiles } from "../../tools/common/memory-files.js";
import { FRIENDS } from "../session/play-record.js";
import { opponentsOf } from "../session/playtest/opponents.js";
import { loaderOfPage, loadSelected } from "../session/selection.js";
import { chooseGames } from "./choose.js";
import { checkAsChosen, type Packed, treeOf } from "./pack.js";
import { versionOf } from "./project.js";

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

/**
 * Merges each game with its mods and settings into one file, which has no comments and no skipped columns. Nobody can
 * mend a game in such a page, so this throws a ContentError if one has errors.
 */
export async function packForPlay(reader: Reader, named: readonly string[], options: PlayOptions): Promise<Packed> {
  const { mods, settings, against, as } = options;
  const games = chooseGames(reader, named, mods);
  const merged = new Map<string, string>();
  const found: Problem[] = [];
  for (const game of games) {
    const { problems, variants } = await checkAsChosen(reader, game);
    const loaded = variants.at(0)?.loaded;
    if (loaded) merged.set(`${game.to}/game.yaml`, toYaml(loaded.game.with(settings).game.definition.root));
    found.push(...problems);
  }
  const problems = distinct(found);
  if (problems.some(({ severity }) => severity === "error")) throw new ContentError(problems);

  const selections = games.map(({ to }) => ({ game: to, mods: [] }));
  const inPage = loaderOfPage(memoryFiles(merged).reader);
  for (const selection of selections) checkSeating(loadSelected(inPage, selection).game, options);
  // Version 0.1, which had no settings, stored a game in progress under the version of the files before their merge.
  const identity = versionOf(settings.length > 0 ? merged : treeOf(reader, games, []).finish());
  const settled = { against, as, answered: settings.map(({ name }) => name) };
  return { project: { identity, files: [...merged], games: selections, settled }, problems, leftOut: [] };
}
