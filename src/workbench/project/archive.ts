/** Writes a project as a zip, and opens one from a zip or a folder. */
import { zipSync } from "fflate";
import { Fault } from "../../engine/problems/fault.js";
import { LIMITS } from "../../engine/problems/limits.js";
import { ContentError } from "../../engine/problems/problems.js";
import { byCodePoint, fileName } from "../../engine/problems/words.js";
import { quoteIfNeeded } from "../../engine/problems/yaml-quoting.js";
import { SCENARIOS_FOLDER } from "../../engine/project/kinds.js";
import { gameFoldersOf } from "../../engine/project/project.js";
import { decodeText } from "../../engine/project/source.js";
import { scenariosUnder } from "../../engine/scenario/find-scenarios.js";
import { GameLoader, NO_MODS_OR_SETTINGS, specNamed } from "../../engine/scenario/game-loader.js";
import { memoryFiles } from "../../tools/common/memory-files.js";
import { type FileEntry, type Opened, takeIn } from "./intake.js";
import type { Fingerprint } from "./merge.js";
import { openingFiles } from "./opening.js";
import type { ProjectFiles } from "./project.js";
import type { SheetReader } from "./workbooks.js";

/** What a zip says of the page that it came from, so that its edits can be merged into another version of that page. */
export interface ZipOrigin {
  readonly identity: string;
  readonly base: Fingerprint;
}

export interface OpenedProject extends Opened {
  readonly origin?: ZipOrigin;
}

const ORIGIN_FILE = ".rulebook-origin.json";

/**
 * Makes a scenario for each game of a project that has none, because `rulebook test` would fail there. A game that
 * cannot start gets none.
 */
function openingsFor(files: ProjectFiles): Array<[path: string, text: string]> {
  const { reader } = memoryFiles(new Map(files));
  if (scenariosUnder(reader, [SCENARIOS_FOLDER]).length > 0) return [];
  const games = new GameLoader(reader);
  return gameFoldersOf(reader).flatMap((folder) => {
    const suite = reader.resolve(SCENARIOS_FOLDER, fileName(folder));
    let name = "opening";
    for (let i = 2; files.has(`${suite}/${name}.txt`); i++) name = `opening-${i}`;
    try {
      const { game } = games.load(specNamed("GAME", `./${folder}`), NO_MODS_OR_SETTINGS);
      const opening = openingFiles(game, quoteIfNeeded(reader.relative(suite, folder)), name);
      return opening.map(([file, text]): [string, string] => [`${suite}/${file}`, text]);
    } catch (error) {
      if (error instanceof ContentError || error instanceof Fault) return [];
      throw error;
    }
  });
}

/** Zips a project. The same files always give the same bytes. */
export function zipOf(files: ProjectFiles, origin?: ZipOrigin): Uint8Array {
  const sorted = [...files, ...openingsFor(files)].sort(([a], [b]) => byCodePoint(a, b));
  if (origin) sorted.push([ORIGIN_FILE, JSON.stringify(origin)]);
  const contents = Object.fromEntries(sorted.map(([path, text]) => [path, new TextEncoder().encode(text)]));
  // A zip holds local time. Unless it says that it was made on Unix, `unzip` garbles names that have accents.
  return zipSync(contents, { mtime: new Date(2000, 0, 1, 12), os: 3, attrs: 0o100644 << 16 });
}

/** Reads the zip's origin. One that cannot be read is ignored, as the project opens without it. */
async function originAmong(entries: readonly FileEntry[]): Promise<ZipOrigin | undefined> {
  const entry = entries.find(({ path, size }) => fileName(path) === ORIGIN_FILE && size <= LIMITS.saveBytes);
  if (!entry) return undefined;
  try {
    const { identity, base } = JSON.parse(decodeText(await entry.bytes()) ?? "");
    return [identity, ...Object.values(base)].every((text) => typeof text === "string")
      ? { identity, base }
      : undefined;
  } catch {
    return undefined;
  }
}

/** Reads only the files that it may keep. Throws a UsageError. */
export async function openProject(
  what: "zip" | "folder",
  entries: readonly FileEntry[],
  readSheet: SheetReader,
): Promise<OpenedProject> {
  return { ...(await takeIn(what, entries, readSheet)), origin: await originAmong(entries) };
}
