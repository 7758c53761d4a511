/** Chooses the games, mods and scenarios on the disk that a page is to hold. */

import { gameOfScenario } from "../../engine/content/links.js";
import { unlessInvalid } from "../../engine/problems/problems.js";
import { labelledText } from "../../engine/problems/source-text.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { fileName, quote, series } from "../../engine/problems/words.js";
import { findGame, findMod, lookForMod } from "../../engine/project/find.js";
import { isGame, modsOf, SCENARIOS_FOLDER } from "../../engine/project/kinds.js";
import { gamesIn, projectScenarios, workingProject } from "../../engine/project/project.js";
import type { Reader } from "../../engine/project/reader.js";
import { scenariosUnder } from "../../engine/scenario/find-scenarios.js";
import {
  GameLoader,
  type ModsAndSettings,
  NO_MODS_OR_SETTINGS,
  referenceTo,
  specNamed,
} from "../../engine/scenario/game-loader.js";
import type { LeftOut } from "./project.js";

/** A file or a folder on the disk, and its path in the page. */
export interface Placement {
  readonly from: string;
  readonly to: string;
}

export interface ChosenGame extends Placement {
  /** The name or path by which it was asked for. */
  readonly named: string;
  /** The files of the mods that start switched on. */
  readonly mods: string[];
}

export interface ChosenScenario extends Placement {
  readonly game: ChosenGame;
}

export function withMods(paths: readonly string[]): ModsAndSettings {
  return { ...NO_MODS_OR_SETTINGS, mods: paths.map((path) => referenceTo("--mod", path)) };
}

function isSame(reader: Reader, a: string, b: string): boolean {
  return reader.realPath(a) === reader.realPath(b);
}

function defaultGames(reader: Reader): string[] {
  const project = workingProject(reader);
  const shipped = gamesIn(reader, reader.shipped);
  if (!project) return shipped;
  const played = scenariosUnder(reader, [project.scenarios]).flatMap((file) => gameOfScenario(reader, file) ?? []);
  const real = new Set(played.map((folder) => reader.realPath(folder)));
  return [...project.games, ...shipped.filter((folder) => real.has(reader.realPath(folder)))];
}

function applyMod(games: GameLoader, chosen: readonly ChosenGame[], text: string): void {
  const { reader } = games;
  const fits = ({ named, from, mods }: ChosenGame, path: string): boolean => {
    if (chosen.length === 1 || modsOf(reader, from).some((own) => isSame(reader, own, path))) return true;
    return unlessInvalid(() => games.load(specNamed("GAME", named), withMods([...mods, path]))) !== undefined;
  };
  const name = labelledText("--mod", text);
  const found = chosen.flatMap((game) => {
    const path = lookForMod(reader, name.text, game.from, ".");
    return path === undefined ? [] : [{ game, path }];
  });
  if (found.length === 0) findMod(reader, name, chosen[0].from, ".");
  if (reader.kindOf(found[0].path) === "folder") throw new UsageError(`${text} is a folder, and a mod is a .yaml file`);
  const fitting = found.filter(({ game, path }) => fits(game, path));
  if (fitting.length === 0) {
    const names = series(
      chosen.map(({ to }) => quote(fileName(to))),
      "and",
    );
    throw new UsageError(`the mod ${quote(text)} fits none of ${names}. To see why: rulebook check GAME --mod FILE`);
  }
  for (const { game, path } of fitting) if (!game.mods.some((one) => isSame(reader, one, path))) game.mods.push(path);
}

/** Throws a ContentError for a game or a mod that is not there, and a UsageError for those that do not go together. */
export function chooseGames(reader: Reader, names: readonly string[], mods: readonly string[]): ChosenGame[] {
  const chosen: ChosenGame[] = [];
  for (const named of names.length > 0 ? names : defaultGames(reader)) {
    const from = findGame(reader, labelledText("GAME", named), ".");
    if (chosen.some((game) => isSame(reader, game.from, from))) continue;
    // A hidden folder or `mods` would not be taken for a game under `content`, so such a name gets a prefix.
    const name = fileName(reader.relative(undefined, from)).replace(/^(\.+|(?=(mods|node_modules)?$))/, "game-");
    const to = `content/${name.normalize("NFC")}`;
    const twin = chosen.find((game) => game.to.toLowerCase() === to.toLowerCase());
    if (twin)
      throw new UsageError(
        `two games are called ${quote(name)}: ${twin.from} and ${from}. Rename one, or name only one.`,
      );
    chosen.push({ named, from, to, mods: [] });
  }
  if (chosen.length === 0)
    throw new UsageError("there is no game here. Name one, or start one with 'rulebook new DIR'.");
  const games = new GameLoader(reader);
  for (const mod of mods) applyMod(games, chosen, mod);
  return chosen;
}

/** The folders of scenarios inside the games, in their projects, and in the working one. */
export function suitesOf(reader: Reader, games: readonly ChosenGame[]): Placement[] {
  const suiteIn = (folder: string): string => reader.resolve(folder, SCENARIOS_FOLDER);
  const inside = games.map((game) => {
    const [from, name] = [suiteIn(game.from), fileName(game.to)];
    return { from, to: reader.kindOf(`${from}/${name}`) ? SCENARIOS_FOLDER : `${SCENARIOS_FOLDER}/${name}` };
  });
  const around = [".", ...games.map(({ from }) => from)].flatMap((folder) => [
    ...projectScenarios(reader, folder),
    suiteIn(isGame(reader, folder) ? reader.resolve(folder, "..") : folder),
  ]);
  const outside = [suiteIn("."), ...around].map((from) => ({ from, to: SCENARIOS_FOLDER }));
  const suites = [...inside, ...outside].filter(({ from }) => reader.kindOf(from) === "folder");
  return suites.filter((suite, i) => suites.findIndex(({ from }) => isSame(reader, from, suite.from)) === i);
}

/**
 * Pairs each scenario with its game. One whose game cannot be found goes with the game whose folder of scenarios it is
 * in. If the whole project is asked for, such a scenario is taken wherever it is, and one for a game elsewhere is
 * reported.
 */
export function chooseScenarios(
  reader: Reader,
  games: readonly ChosenGame[],
  suites: readonly Placement[],
  isWholeProject: boolean,
): { scenarios: ChosenScenario[]; leftOut: LeftOut[] } {
  const scenarios: ChosenScenario[] = [];
  const leftOut: LeftOut[] = [];
  const working = isWholeProject ? workingProject(reader)?.scenarios : undefined;
  for (const suite of suites) {
    const isWorking = working !== undefined && isSame(reader, suite.from, working);
    for (const from of scenariosUnder(reader, [suite.from])) {
      const to = `${suite.to}/${reader.relative(suite.from, from)}`;
      const folder = gameOfScenario(reader, from);
      const around = games.find((game) => to.startsWith(`${SCENARIOS_FOLDER}/${fileName(game.to)}/`));
      const game = folder ? games.find((one) => isSame(reader, one.from, folder)) : (around ?? (isWorking && games[0]));
      if (game) scenarios.push({ from, to, game });
      else if (isWorking) leftOut.push({ path: from, reason: `its game, ${folder}, is not one of the project's` });
    }
  }
  return { scenarios, leftOut };
}
