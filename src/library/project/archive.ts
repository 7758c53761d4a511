/** A project to a zip, and from a zip or a folder. */
import { zipSync } from "fflate";
import { flowItem } from "../../content/yaml-quoting.js";
import { Fault } from "../../problems/fault.js";
import { ContentError } from "../../problems/problems.js";
import { byCodePoint, fileName } from "../../problems/words.js";
import { Games, NO_EXTRAS, originNamed } from "../../scenario/games.js";
import { SCENARIOS_FOLDER, scenariosUnder } from "../../scenario/suite.js";
import { memoryFiles } from "../memory-files.js";
import { Intake, type Opened } from "./intake.js";
import { openingFiles } from "./opening.js";
import { gameFoldersOf } from "./outline.js";
import type { ProjectFiles } from "./project.js";
import { zipEntries } from "./zip-entries.js";

export type { Opened };

/** `rulebook test` fails where it finds no scenario. A game that cannot start gets none, as it has no opening. */
function openingsFor(files: ProjectFiles): Array<[path: string, text: string]> {
  const { reader } = memoryFiles(new Map(files));
  if (scenariosUnder(reader, [SCENARIOS_FOLDER]).length > 0) return [];
  const games = new Games(reader);
  return gameFoldersOf(reader).flatMap((folder) => {
    const home = reader.resolve(SCENARIOS_FOLDER, fileName(folder));
    let name = "opening";
    for (let i = 2; files.has(`${home}/${name}.txt`); i++) name = `opening-${i}`;
    try {
      const { game } = games.load(originNamed("GAME", `./${folder}`), NO_EXTRAS);
      const opening = openingFiles(game, flowItem(reader.relative(home, folder)), name);
      return opening.map(([file, text]): [string, string] => [`${home}/${file}`, text]);
    } catch (error) {
      if (error instanceof ContentError || error instanceof Fault) return [];
      throw error;
    }
  });
}

/** The same files give the same bytes. */
export function zipOf(files: ProjectFiles): Uint8Array {
  const sorted = [...files, ...openingsFor(files)].sort(([a], [b]) => byCodePoint(a, b));
  const contents = Object.fromEntries(sorted.map(([path, text]) => [path, new TextEncoder().encode(text)]));
  // A zip holds local time. Unless it says that it was made on Unix, `unzip` garbles names that have accents.
  return zipSync(contents, { mtime: new Date(2000, 0, 1, 12), os: 3, attrs: 0o100644 << 16 });
}

/** Throws a UsageError. */
export function openZip(bytes: Uint8Array): Opened {
  const intake = new Intake("zip", zipEntries(bytes));
  for (const { path, entry } of intake.wanted) intake.take(path, entry.bytes());
  return intake.finish();
}

/** Takes files as `<input webkitdirectory>` gives them, and reads only those that it may keep. Throws a UsageError. */
export async function openFolder(
  entries: ReadonlyArray<{ path: string; size: number; bytes(): Promise<Uint8Array> }>,
): Promise<Opened> {
  const intake = new Intake("folder", entries);
  for (const { path, entry } of intake.wanted) {
    const bytes = await entry.bytes().catch(() => undefined);
    if (bytes) intake.take(path, bytes);
    else intake.leaveOut(path, "this file cannot be read");
  }
  return intake.finish();
}
