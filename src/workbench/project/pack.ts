/**
 * Packs games on the disk into the files that a page holds. A page may be given to students, so it holds all that the
 * games need and nothing else.
 */

import { type FileRole, linksIn, targetOf } from "../../engine/content/links.js";
import { digest, without } from "../../engine/content/nodes.js";
import { distinct, type Problem } from "../../engine/problems/problem.js";
import { ContentError } from "../../engine/problems/problems.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { fileName } from "../../engine/problems/words.js";
import { isWithin, yamlFilesIn } from "../../engine/project/files.js";
import { goldenPath } from "../../engine/project/golden-path.js";
import { isScenario, modsOf } from "../../engine/project/kinds.js";
import type { Reader } from "../../engine/project/reader.js";
import { GameLoader, type LoadedGame, specNamed } from "../../engine/scenario/game-loader.js";
import { type CheckedVariant, type CheckResult, checkGames } from "../../tools/check/check.js";
import { memoryFiles } from "../../tools/common/memory-files.js";
import type { PageProject } from "../page.js";
import {
  type ChosenGame,
  type ChosenScenario,
  chooseGames,
  chooseScenarios,
  type Placement,
  suitesOf,
  withMods,
} from "./choose.js";
import { FileTree } from "./file-tree.js";
import type { LeftOut } from "./project.js";
import { textHash } from "./text-hash.js";

/** `problems` and `leftOut` name files as the disk has them, so they are for the author and not for the page. */
export interface Packed {
  readonly project: PageProject;
  readonly problems: readonly Problem[];
  readonly leftOut: readonly LeftOut[];
}

function addMod(reader: Reader, tree: FileTree, game: ChosenGame, file: string): void {
  tree.add(file, `${game.to}/${reader.relative(game.from, file)}`, game, "mod");
}

/** Adds a game's own files, and the mods that start switched on. */
function addGame(reader: Reader, tree: FileTree, game: ChosenGame): void {
  for (const file of yamlFilesIn(reader, game.from)) tree.add(file, `${game.to}/${fileName(file)}`, game, "game");
  const isOn = (file: string): boolean => game.mods.some((mod) => reader.realPath(mod) === reader.realPath(file));
  for (const file of modsOf(reader, game.from).filter(isOn)) addMod(reader, tree, game, file);
  for (const file of game.mods.filter((mod) => !tree.placeOf(mod, game))) {
    const name = fileName(file)
      .replace(/^\.+/, "")
      .replace(/(?<!\.ya?ml)$/i, ".yaml");
    tree.add(file, `${game.to}/mods/${name}`, game, "mod");
  }
}

/** Whether a file lies in one of some folders, once symbolic links are followed. */
function liesIn(reader: Reader, folders: readonly Placement[], file: string): boolean {
  return folders.some(({ from }) => isWithin(reader, reader.realPath(from), reader.realPath(file)));
}

/**
 * Why a mod or a scenario is left out, if it needs a file that is neither in the tree nor in one of the `open` folders.
 * That file may be private, as a teacher's hidden data is, and then so is a golden file that was made with it.
 */
function outsideNeed(
  reader: Reader,
  tree: FileTree,
  game: ChosenGame,
  open: readonly Placement[],
  [start, startRole]: [string, FileRole],
): string | undefined {
  const reason = (path: string): string =>
    `it needs ${path}, which is not in the game's folder, and is not given with --mod`;
  const needed = new Map([[start, startRole]]);
  // The loop also meets the mods that it adds.
  for (const [file, role] of needed) {
    for (const link of linksIn(reader, file, role).filter(({ key }) => key !== "game")) {
      const target = targetOf(reader, link, game.from);
      // A mod with a mistyped name in it is packed, to be mended. A scenario's golden file could still tell of the file.
      if (target === undefined && startRole === "scenario") return reason(link.name.text);
      if (target === undefined || tree.placeOf(target, game)) continue;
      if (!liesIn(reader, open, target)) return reason(target);
      if (link.key !== "data") needed.set(target, "mod");
    }
  }
  return undefined;
}

/** Adds the rest of the games' own mods, but for those that would bring in a file from outside the games' folders. */
function addOtherMods(reader: Reader, tree: FileTree, games: readonly ChosenGame[]): void {
  for (const game of games) {
    for (const path of modsOf(reader, game.from)) {
      const isOutside = !tree.placeOf(path, game) && !liesIn(reader, games, path);
      const reason = isOutside
        ? "it is a link to a file outside the game's folder, and is not given with --mod"
        : outsideNeed(reader, tree, game, games, [path, "mod"]);
      if (reason) tree.leftOut.push({ path, reason });
      else addMod(reader, tree, game, path);
    }
  }
}

/** Adds a scenario with its golden file, and gives what it leaves out. */
function addScenario(
  reader: Reader,
  tree: FileTree,
  suites: readonly Placement[],
  { from, to, game }: ChosenScenario,
): LeftOut[] {
  const reason = isScenario(reader, from)
    ? outsideNeed(reader, tree, game, [game], [from, "scenario"])
    : "it names no game, so it is not a scenario";
  if (reason) return [{ path: from, reason }];
  tree.add(from, to, game, "scenario");
  const golden = goldenPath(from);
  if (reader.kindOf(golden) !== "file") return [];
  const isBeside = reader.realPath(golden) === goldenPath(reader.realPath(from));
  if (!isBeside && !liesIn(reader, suites, golden))
    return [{ path: golden, reason: "it is a link to a file outside the folder of scenarios" }];
  tree.add(golden, goldenPath(to), game);
  return [];
}

/**
 * Names a project by the folders of its games. Everyone has the shipped games in one place, so with those the working
 * folder counts too.
 */
function identityOf(reader: Reader, games: readonly ChosenGame[]): string {
  const folders = games.flatMap(({ from }) => (isWithin(reader, reader.shipped, from) ? [from, "."] : [from]));
  const places = folders.map((folder) => reader.relative(undefined, reader.realPath(folder)));
  return textHash(places.sort().join("\n"));
}

/** Checks the game with the mods that are on. */
export function checkAsChosen(reader: Reader, { named, mods }: ChosenGame): Promise<CheckResult> {
  return checkGames(reader, [named], { modsAndSettings: withMods(mods), gamesOnly: true });
}

function digestOf({ game }: LoadedGame): string {
  return digest(without(game.definition.root, "include"));
}

/** Throws a UsageError unless the packed files give the same game as those on the disk. */
function verify(packed: GameLoader, tree: FileTree, game: ChosenGame, { mods, loaded }: CheckedVariant): void {
  if (!loaded || mods.some((mod) => !tree.placeOf(mod, game))) return;
  const refusal = `${[game.from, ...mods].join(" with ")} would not be the same game in the page`;
  const modsAndSettings = withMods(mods.flatMap((mod) => tree.placeOf(mod, game) ?? []));
  try {
    if (digestOf(packed.load(specNamed("GAME", game.to), modsAndSettings)) === digestOf(loaded)) return;
  } catch (error) {
    throw error instanceof ContentError ? new UsageError(`${refusal}:\n${error.message}`) : error;
  }
  throw new UsageError(`${refusal}. Move all that it reads into its folder.`);
}

/** The tables and the YAML that lie with a game and that it does not read: their author may expect them in the page. */
function unreadByGame(reader: Reader, tree: FileTree, game: ChosenGame, problems: readonly Problem[]): LeftOut[] {
  const tables = reader.list(game.from).filter((name) => /^[^.].*\.[ct]sv$/i.test(name));
  const strays = problems
    .filter(({ code, file }) => code === "unread-file" && isWithin(reader, game.from, file))
    .flatMap(({ file }) => yamlFilesIn(reader, reader.resolve(file, "..")));
  return [...tables.map((name) => reader.resolve(game.from, name)), ...strays]
    .filter((path) => !tree.placeOf(path, game))
    .map((path) => ({ path, reason: "the game does not read it" }));
}

/** Starts a tree with all that the games need when they are played with the mods that are on. */
export function treeOf(reader: Reader, games: readonly ChosenGame[], suites: readonly Placement[]): FileTree {
  // One folder may lie inside another, and the inner one counts.
  const depth = ({ from }: Placement): number => reader.relative(undefined, from).length;
  const roots = [...games, ...suites].sort((a, b) => depth(b) - depth(a));
  const tree = new FileTree(reader, roots);
  for (const game of games) addGame(reader, tree, game);
  tree.followLinks();
  return tree;
}

/** With no game named, this packs those of the project that the working folder is in, or else the shipped ones. */
export async function packProject(reader: Reader, named: readonly string[], mods: readonly string[]): Promise<Packed> {
  const games = chooseGames(reader, named, mods);
  const suites = suitesOf(reader, games);
  const { scenarios, leftOut } = chooseScenarios(reader, games, suites, named.length === 0);
  const tree = treeOf(reader, games, suites);
  addOtherMods(reader, tree, games);
  tree.followLinks();
  for (const scenario of scenarios) leftOut.push(...addScenario(reader, tree, suites, scenario));
  const files = tree.finish();

  const packed = new GameLoader(memoryFiles(files).reader);
  const problems: Problem[] = [];
  for (const game of games) {
    const results = [await checkGames(reader, [game.named], { modsAndSettings: withMods([]) })];
    if (game.mods.length > 0) results.push(await checkAsChosen(reader, game));
    const found = distinct(results.flatMap((result) => result.problems));
    // Not one file could be read, so there is nothing to mend in the page.
    if (yamlFilesIn(packed.reader, game.to).length === 0) throw new ContentError(found);
    for (const variant of results.flatMap(({ variants }) => variants)) verify(packed, tree, game, variant);
    problems.push(...found);
    leftOut.push(...unreadByGame(reader, tree, game, found));
  }
  const selections = games.map((game) => ({
    game: game.to,
    mods: game.mods.flatMap((mod) => tree.placeOf(mod, game) ?? []),
  }));
  return {
    project: { identity: identityOf(reader, games), files: [...files], games: selections },
    problems: distinct(problems),
    leftOut: [...tree.leftOut, ...leftOut],
  };
}
