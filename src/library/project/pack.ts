/** From games on the disk to the files that a page holds: all that they need, and nothing else. */
import { isWithin, modsOf, yamlFilesIn } from "../../content/find.js";
import { digest, without } from "../../content/nodes.js";
import type { Reader } from "../../content/reader.js";
import { distinct, type Problem } from "../../problems/problem.js";
import { ContentError } from "../../problems/problems.js";
import { UsageError } from "../../problems/usage-error.js";
import { fileName } from "../../problems/words.js";
import { Games, type Loaded, originNamed } from "../../scenario/games.js";
import { goldenPath } from "../../scenario/golden-path.js";
import { type CheckedVariant, type CheckResult, checkGames } from "../check.js";
import { memoryFiles } from "../memory-files.js";
import { type ChosenGame, chooseGames, chooseScenarios, suitesOf, withMods } from "./choose.js";
import { FileTree } from "./file-tree.js";
import type { LeftOut } from "./project.js";

/** `problems` and `leftOut` name files as the disk has them, so they are for the author and not for the page. */
export interface Packed {
  readonly files: Map<string, string>;
  /** With the paths of the mods that start switched on. */
  readonly games: ReadonlyArray<{ folder: string; mods: string[] }>;
  readonly problems: readonly Problem[];
  readonly leftOut: readonly LeftOut[];
}

function addGame(reader: Reader, tree: FileTree, game: ChosenGame, playOnly: boolean): void {
  for (const file of yamlFilesIn(reader, game.from)) tree.add(file, `${game.to}/${fileName(file)}`, game, "game");
  const own = modsOf(reader, game.from);
  const isOn = (file: string): boolean => game.mods.some((mod) => reader.realPath(mod) === reader.realPath(file));
  for (const file of playOnly ? own.filter(isOn) : own)
    tree.add(file, `${game.to}/${reader.relative(game.from, file)}`, game, "mod");
  for (const file of game.mods.filter((mod) => !tree.placeOf(mod, game))) {
    const name = fileName(file)
      .replace(/^\.+/, "")
      .replace(/(?<!\.ya?ml)$/i, ".yaml");
    tree.add(file, `${game.to}/mods/${name}`, game, "mod");
  }
}

/** The game with the mods that are on, and by itself and with each of its own if the page is to hold those. */
async function checkGame(reader: Reader, { named, mods }: ChosenGame, playOnly: boolean): Promise<CheckResult[]> {
  const all = playOnly ? [] : [await checkGames(reader, [named], { extras: withMods([]) })];
  if (!playOnly && mods.length === 0) return all;
  return [...all, await checkGames(reader, [named], { extras: withMods(mods), gamesOnly: true })];
}

function digestOf({ game }: Loaded): string {
  return digest(without(game.definition.root, "include"));
}

function verify(packed: Games, tree: FileTree, game: ChosenGame, { mods, loaded }: CheckedVariant): void {
  if (!loaded) return;
  const refusal = `${[game.from, ...mods].join(" with ")} would not be the same game in the page`;
  const extras = withMods(mods.map((mod) => tree.placeOf(mod, game) ?? mod));
  try {
    if (digestOf(packed.load(originNamed("GAME", game.to), extras)) === digestOf(loaded)) return;
  } catch (error) {
    throw error instanceof ContentError ? new UsageError(`${refusal}:\n${error.message}`) : error;
  }
  throw new UsageError(`${refusal}. Move all that it reads into its folder.`);
}

/** The tables and the YAML that lie with a game and that it does not read: their author may expect them in the page. */
function unreadFiles(reader: Reader, tree: FileTree, game: ChosenGame, problems: readonly Problem[]): LeftOut[] {
  const tables = reader.list(game.from).filter((name) => /^[^.].*\.[ct]sv$/i.test(name));
  const strays = problems
    .filter(({ code, file }) => code === "unread-file" && isWithin(reader, game.from, file))
    .flatMap(({ file }) => yamlFilesIn(reader, reader.resolve(file, "..")));
  return [...tables.map((name) => reader.resolve(game.from, name)), ...strays]
    .filter((path) => !tree.placeOf(path, game))
    .map((path) => ({ path, reason: "the game does not read it" }));
}

/** With no game named, it takes those of the project that the working folder is in, or else the shipped ones. */
export async function packProject(
  reader: Reader,
  named: readonly string[],
  { mods, playOnly = false }: { mods: readonly string[]; playOnly?: boolean },
): Promise<Packed> {
  const games = chooseGames(reader, named, mods);
  const suites = playOnly ? [] : suitesOf(reader, games);
  const { scenarios, leftOut } = chooseScenarios(reader, games, suites, named.length === 0);
  // One home may lie inside another, and the inner one counts.
  const depth = ({ from }: { from: string }): number => reader.relative(undefined, from).length;
  const tree = new FileTree(
    reader,
    [...games, ...suites].sort((a, b) => depth(b) - depth(a)),
  );
  for (const game of games) addGame(reader, tree, game, playOnly);
  for (const { from, to, game } of scenarios) {
    tree.add(from, to, game, "scenario");
    if (reader.kindOf(goldenPath(from)) === "file") tree.add(goldenPath(from), goldenPath(to), game, "text");
  }
  const files = tree.finish();

  const packed = new Games(memoryFiles(files).reader);
  const problems: Problem[] = [];
  for (const game of games) {
    const results = await checkGame(reader, game, playOnly);
    const found = distinct(results.flatMap((result) => result.problems));
    // Not one file could be read, so there is nothing to mend in the page.
    if (yamlFilesIn(packed.reader, game.to).length === 0) throw new ContentError(found);
    for (const variant of results.flatMap(({ variants }) => variants)) verify(packed, tree, game, variant);
    problems.push(...found);
    if (!playOnly) leftOut.push(...unreadFiles(reader, tree, game, found));
  }
  return {
    files,
    games: games.map((game) => ({ folder: game.to, mods: game.mods.flatMap((mod) => tree.placeOf(mod, game) ?? []) })),
    problems: distinct(problems),
    leftOut: [...tree.leftOut, ...leftOut],
  };
}
