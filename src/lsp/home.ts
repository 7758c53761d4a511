/** Works out which project and game a file belongs to. The page is told this, but an editor gives only a path. */
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import modSchema from "../../schemas/mod.schema.json" with { type: "json" };
import { gameOfScenario, isTableFile, linksIn, peekDocument, targetOf } from "../engine/content/links.js";
import { ContentLoader } from "../engine/content/load.js";
import { unlessInvalid } from "../engine/problems/problems.js";
import { fileName, wordsIn } from "../engine/problems/words.js";
import { baseName, filesUnder, isWithin, isYaml, pathsIn, peekAt, yamlFilesIn } from "../engine/project/files.js";
import { gameFile, isGame, isScenario, SCENARIOS_FOLDER } from "../engine/project/kinds.js";
import { gameFoldersOf, gamesIn, projectOf } from "../engine/project/project.js";
import type { Reader } from "../engine/project/reader.js";
import type { AssistRequest } from "../language/open-file.js";
import type { Files } from "./files.js";

export interface Home extends AssistRequest {
  /** The project's folder, which is the reader's working folder. */
  readonly root: string;
  readonly isScenario: boolean;
}

type Owner = Pick<Home, "game" | "mods">;

/** The folders that hold a file, from its own up to the reader's working folder. */
function foldersAround(reader: Reader, path: string): string[] {
  const folder = reader.resolve(path, "..");
  return path === "." || folder === path ? [] : [folder, ...foldersAround(reader, folder)];
}

/** Other programs have files called game.yaml too, and so may a scenario be called. */
function gameAround(reader: Reader, file: string): string | undefined {
  return foldersAround(reader, file).find(
    (folder) =>
      isGame(reader, folder) &&
      (fileName(dirname(folder)) === "content" ||
        /^(\{\s*)?"?(format|title)"? *:/m.test(peekAt(reader, gameFile(reader, folder)))),
  );
}

function linkedFrom(reader: Reader, file: string): Array<string | undefined> {
  const links = linksIn(reader, file, isScenario(reader, file) ? "scenario" : "mod");
  return links
    .filter(({ key }) => key !== "game")
    .map((link) => targetOf(reader, link, gameOfScenario(reader, file) ?? "."));
}

/** A folder that is no project may be as large as a user's home, so only its `mods` and `scenarios` are searched in depth. */
function filesNear(reader: Reader, folder: string): string[] {
  const isProject = isGame(reader, ".") || gamesIn(reader, "content").length > 0;
  if (isProject || folder !== ".") return filesUnder(reader, folder);
  const deep = ["mods", "content/mods", SCENARIOS_FOLDER].flatMap((name) => filesUnder(reader, name));
  return [...pathsIn(reader, folder), ...deep];
}

/** The nearest of the YAML files that pass a test and name this mod or table. */
function namerOf(reader: Reader, file: string, test: (path: string) => boolean): string | undefined {
  const names = (path: string): boolean =>
    peekAt(reader, path).includes(baseName(file)) && test(path) && linkedFrom(reader, path).includes(file);
  for (const folder of foldersAround(reader, file)) {
    const namer = filesNear(reader, folder).filter(isYaml).find(names);
    if (namer) return namer;
  }
  return undefined;
}

/** For a file that nothing ties to a game: the game that has the most of its words. */
function likeliestGame(reader: Reader, file: string): string | undefined {
  const own = gameFoldersOf(reader).filter((folder) => isGame(reader, folder));
  // A project may hold nothing but mods for the shipped games.
  const games = own.length > 0 || !reader.kindOf("content/mods") ? own : gamesIn(reader, reader.shipped);
  const words = new Set(wordsIn(peekAt(reader, file)));
  const scored = games.map((game) => {
    const its = new Set(yamlFilesIn(reader, game).flatMap((path) => wordsIn(peekAt(reader, path))));
    return { game, score: [...words].filter((word) => its.has(word)).length };
  });
  return scored.sort((a, b) => b.score - a.score)[0]?.game;
}

function looksLikeMod(reader: Reader, file: string): boolean {
  const sections = new Map<string, object>(Object.entries(modSchema.properties));
  const entries = [...peekDocument(reader, file).root.entries];
  // Other programs use these keys too, with values of another shape, as in `rules: [...]` or `layout: post`.
  const known = entries.filter(([key, { value }]) => {
    const section = sections.get(key);
    const wantsMap = section && "type" in section && String(section.type) === "object,null";
    return section && (!wantsMap || value.is === "map" || value.is === "null");
  });
  return foldersAround(reader, file).map(fileName).includes("mods") || known.length > entries.length / 2;
}

/** A scenario that is being written may not name its game yet, so its folder counts too. */
function isMeantAsScenario(reader: Reader, file: string): boolean {
  if (!isYaml(file)) return false;
  if (isScenario(reader, file)) return true;
  const suite = foldersAround(reader, file).find((folder) => fileName(folder) === SCENARIOS_FOLDER);
  const game = gameAround(reader, file);
  return suite !== undefined && !(game && isWithin(reader, suite, game)) && !looksLikeMod(reader, file);
}

function ownerOf(reader: Reader, file: string): Owner | undefined {
  const around = gameAround(reader, file);
  const bare = (game: string | undefined): Owner | undefined => (game === undefined ? game : { game, mods: [] });
  if (isTableFile(file)) {
    const namer = namerOf(reader, file, () => true);
    return namer ? ownerOf(reader, namer) : bare(around);
  }
  if (!isYaml(file)) return undefined;
  if (isMeantAsScenario(reader, file))
    return bare(gameOfScenario(reader, file) ?? around ?? likeliestGame(reader, file));
  if (around) {
    const isPart = unlessInvalid(() => new ContentLoader(reader).filesOf(around).includes(file)) ?? true;
    return { game: around, mods: !isPart && looksLikeMod(reader, file) ? [file] : [] };
  }
  const scenario = namerOf(reader, file, (path) => isScenario(reader, path));
  const game =
    (scenario && gameOfScenario(reader, scenario)) ??
    (looksLikeMod(reader, file) ? likeliestGame(reader, file) : undefined);
  // A scenario's mod may build on those that the scenario lists before it.
  const listed = scenario ? linkedFrom(reader, scenario).filter((path): path is string => !!path && isYaml(path)) : [];
  return game === undefined ? game : { game, mods: [...listed.slice(0, listed.indexOf(file)), file] };
}

/** It is undefined for a file that is none of Rulebook's, such as a CI workflow. */
export function homeOf(files: Files, uri: string): Home | undefined {
  if (!uri.startsWith("file:")) return undefined;
  const path = fileURLToPath(uri);
  const top = files.readerAt(path.slice(0, path.search(/[\\/]/) + 1));
  const game = gameAround(top, top.resolve(".", path));
  const isAlone = game !== undefined && fileName(dirname(game)) !== "content";
  const root = top.relative(undefined, isAlone ? game : projectOf(top, path));
  const reader = files.readerAt(root);
  const file = reader.resolve(".", path);
  const owner = /(^|[\\/])(\.|node_modules[\\/])/.test(file) ? undefined : ownerOf(reader, file);
  return owner && { ...owner, reader, root, file, isScenario: isMeantAsScenario(reader, file) };
}
