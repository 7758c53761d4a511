/** Finds the files that can use a game's names: its own, its mods, its scenarios, and the sheets that those read. */
import { gameOfScenario, isTableFile, linksIn, tablePath, targetOf } from "../../engine/content/links.js";
import { ContentLoader } from "../../engine/content/load.js";
import type { Scalar } from "../../engine/content/nodes.js";
import { parsePartial } from "../../engine/content/yaml/partial-document.js";
import { unlessInvalid } from "../../engine/problems/problems.js";
import { filesUnder, isYaml, peekAt } from "../../engine/project/files.js";
import { gameFile, isSaveText, isScenario, modsOf, SCENARIOS_FOLDER } from "../../engine/project/kinds.js";
import { projectOf } from "../../engine/project/project.js";
import type { Reader } from "../../engine/project/reader.js";
import { GameLoader, type GameSpec, NO_MODS_OR_SETTINGS, referenceTo } from "../../engine/scenario/game-loader.js";
import { type AssistRequest, OpenFile } from "../open-file.js";
import { withinGame } from "../shapes.js";

export interface GameFiles {
  readonly folder: string;
  readonly own: readonly string[];
  readonly mods: readonly string[];
  /** Saves are left out, as each holds a game of its own. */
  readonly scenarios: readonly string[];
}

/** An entry of `data` that names a CSV file or a workbook. */
export interface SheetLink {
  readonly table: string;
  readonly name: Scalar;
  readonly path: string;
}

/** A reader that has other texts for some files. */
export function readerWith(reader: Reader, texts: ReadonlyMap<string, string>): Reader {
  const read: Reader["read"] = (path, most) => {
    const text = texts.get(reader.resolve(".", path));
    return text === undefined ? reader.read(path, most) : new TextEncoder().encode(text);
  };
  return { ...reader, read };
}

export function specOf(reader: Reader, folder: string, mods: readonly string[]): GameSpec {
  const reference = (path: string) => referenceTo("GAME", `./${reader.relative(".", path)}`);
  return { game: reference(folder), mods: mods.map(reference), given: [] };
}

/** The folder of the game that the open file belongs to. */
export function folderOf(request: AssistRequest): string {
  const empty = isYaml(request.file) ? undefined : parsePartial({ file: request.file, text: "" });
  return new OpenFile(request, empty).folder;
}

export function sheetsOf({ document, role, reader }: OpenFile): SheetLink[] {
  return document.leaves.flatMap(({ scalar: name, keyPath, isKey }) => {
    const path = withinGame(role, keyPath) ?? [];
    const isLink = !isKey && path.length === 2 && path[0] === "data" && isTableFile(name.text);
    return isLink ? [{ table: String(path[1]), name, path: tablePath(reader, name) }] : [];
  });
}

export function ownFilesOf(reader: Reader, folder: string): readonly string[] {
  return new ContentLoader(reader, (input) => ("is" in input ? input : parsePartial(input).root)).filesOf(folder);
}

export function gameFilesOf(request: AssistRequest): GameFiles {
  const { reader } = request;
  const folder = folderOf(request);
  const open = reader.resolve(".", request.file);
  const own = ownFilesOf(reader, folder);
  const homes = [folder, projectOf(reader, gameFile(reader, folder)), projectOf(reader, open)];
  const places = homes.flatMap((home) =>
    [SCENARIOS_FOLDER, "mods", "content/mods"].map((name) => reader.resolve(home, name)),
  );
  const near = [...new Set([open, ...[...new Set(places)].flatMap((place) => filesUnder(reader, place))])];
  const others = near.filter((path) => isYaml(path) && !own.includes(path));
  const scenarios = others.filter(
    (path) => isScenario(reader, path) && !isSaveText(peekAt(reader, path)) && gameOfScenario(reader, path) === folder,
  );
  const modsNamedBy = (path: string, role: "mod" | "scenario"): string[] =>
    linksIn(reader, path, role).flatMap((link) =>
      link.key === "mods" || link.key === "requires" ? (targetOf(reader, link, folder) ?? []) : [],
    );
  const mods = new Set([
    ...modsOf(reader, folder),
    ...request.mods.map((mod) => reader.resolve(".", mod)),
    ...scenarios.flatMap((path) => modsNamedBy(path, "scenario")),
  ]);
  // A mod does not name its game. So one that nothing links to this game belongs to it if it loads over it.
  const games = new GameLoader(reader);
  for (const path of others.filter((one) => !mods.has(one) && !isScenario(reader, one))) {
    if (path === open || unlessInvalid(() => games.load(specOf(reader, folder, [path]), NO_MODS_OR_SETTINGS)))
      mods.add(path);
  }
  for (const mod of mods) for (const required of modsNamedBy(mod, "mod")) mods.add(required);
  return { folder, own, mods: [...mods], scenarios };
}

/** Opens each YAML file by itself, with no mod but those that it names. */
export function openFiles(reader: Reader, { folder, own, mods, scenarios }: GameFiles): OpenFile[] {
  return [...own, ...mods, ...scenarios].map((file) => new OpenFile({ reader, game: folder, mods: [], file }));
}
