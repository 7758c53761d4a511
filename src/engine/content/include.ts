/** The key `include`, by which a game reads files in its subfolders, and the reports on files that it leaves unread. */
import { suggestFor } from "../problems/advice.js";
import { addTo } from "../problems/groups.js";
import { startOf } from "../problems/place.js";
import type { Diagnostic } from "../problems/problems.js";
import { fileName, quote } from "../problems/words.js";
import { quoteIfNeeded } from "../problems/yaml-quoting.js";
import { foldersUnder, isWithin, peekAt, yamlFilesIn } from "../project/files.js";
import { isGame, isScenario } from "../project/kinds.js";
import type { Reader } from "../project/reader.js";
import type { Scalar } from "./nodes.js";
import { writtenTwice } from "./yaml/read-yaml.js";

export function includedPath(reader: Reader, game: string, { text }: Scalar): string {
  return reader.resolve(game, text.replaceAll("\\", "/"));
}

function subfoldersOf(reader: Reader, game: string): string[] {
  return foldersUnder(reader, game, ["mods", "scenarios"]);
}

/** The folders that `include` could name. */
export function includableFolders(reader: Reader, game: string): string[] {
  return subfoldersOf(reader, game).map((path) => reader.relative(game, path));
}

/** What is wrong with the item at `index` of `include`, if anything. */
export function includeError(
  reader: Reader,
  game: string,
  names: readonly Scalar[],
  index: number,
): Diagnostic | undefined {
  const at = names[index];
  const folder = includedPath(reader, game, at);
  const isReserved = folder === reader.resolve(game, ".") || isWithin(reader, reader.resolve(game, "mods"), folder);
  if (isReserved || !isWithin(reader, game, folder)) {
    const hint = "Name a folder inside the game's own, other than mods.";
    return { code: "bad-value", at, message: `${quote(at.text)} cannot be included`, hint };
  }
  if (reader.kindOf(folder) !== "folder") {
    const others = includableFolders(reader, game);
    const hint = suggestFor(at, others) ?? "'include' names folders beside game.yaml, and not files or patterns.";
    return { code: "file-missing", at, message: `this game has no folder ${quote(at.text)}`, hint };
  }
  const earlier = names.slice(0, index).find((name) => includedPath(reader, game, name) === folder);
  return earlier && writtenTwice(at, earlier, "Keep one.");
}

/**
 * The YAML files in a game's subfolders that it does not include. Mods, scenarios and other games do not count, nor
 * does a folder such as `_drafts`, whose underscore sets it aside on purpose.
 */
export function unreadFiles(reader: Reader, game: string, included: readonly string[]): string[] {
  const folders = subfoldersOf(reader, game);
  const games = folders.filter((folder) => isGame(reader, folder));
  return folders
    .filter((folder) => !/(^|\/)_/.test(reader.relative(game, folder)))
    .filter((folder) => !included.includes(folder) && !games.some((other) => isWithin(reader, other, folder)))
    .flatMap((folder) => yamlFilesIn(reader, folder))
    .filter((file) => !isScenario(reader, file));
}

/** Matches the first line of any section that changes how a game plays. */
const SECTION =
  /^(enums|kinds|data|overrides|state|rules|actions|routines|views|triggers|endings|invariants|bots|layout):/m;

/**
 * Gives one report for each folder. It is an error if the game may be playing without a part of itself, and otherwise a
 * warning.
 */
export function unreadReports(
  reader: Reader,
  game: string,
  included: readonly string[],
  files: readonly string[],
  isMod: (file: string) => boolean,
): Diagnostic[] {
  const byFolder = new Map<string, string[]>();
  for (const file of files) addTo(byFolder, reader.resolve(file, ".."), file);
  return [...byFolder].flatMap(([folder, all]) => {
    const [file, ...more] = all.filter((one) => !isMod(one));
    if (file === undefined) return [];
    const names = [...included, folder].map((path) => quoteIfNeeded(reader.relative(game, path)));
    const what = more.length > 0 ? `${fileName(file)} and ${more.length} more beside it are` : `${fileName(file)} is`;
    return {
      code: "unread-file",
      warning: all.some(isMod) || !all.some((one) => SECTION.test(peekAt(reader, one))),
      at: startOf({ file, text: "" }),
      message: `${what} not read, as the game does not include the folder ${quote(reader.relative(game, folder))}`,
      hint: `Write 'include: [${names.join(", ")}]' in game.yaml. A mod belongs under mods. To leave a folder out, start its name with _.`,
    };
  });
}
