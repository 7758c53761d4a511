/** Which games a project has of its own. */

import { byCodePoint, fileName } from "../problems/words.js";
import { contentFolders, gamesIn, isGame, lookForGame, peekAt } from "./find.js";
import type { Reader } from "./reader.js";

/** A scenario may be called game.yaml too, but has no title. */
export function holdsGame(reader: Reader, folder: string): boolean {
  return isGame(reader, folder) && /^title:/m.test(peekAt(reader, reader.resolve(folder, "game.yaml")));
}

/** The names that mean a game from this folder, other than the shipped games'. */
export function ownGameNames(reader: Reader, from: string): string[] {
  const shipped = reader.realPath(reader.shipped);
  const homes = contentFolders(reader, from).filter((home) => reader.realPath(home) !== shipped);
  // A folder of scenarios may hold thousands of files, which need not each be tried as a folder.
  const names = reader.list(from).filter((name) => !/^\.|\.(ya?ml|txt)$/.test(name));
  const beside = names.sort(byCodePoint).filter((name) => holdsGame(reader, reader.resolve(from, name)));
  return [...new Set([...homes.flatMap((home) => gamesIn(reader, home)).map(fileName), ...beside])];
}

/** Whether a name has led to `folder` only because Rulebook ships that game. */
export function fallsBackToShipped(reader: Reader, name: string, from: string, folder: string): boolean {
  return (
    folder === reader.resolve(reader.shipped, name) && lookForGame({ ...reader, shipped: from }, name, from) !== folder
  );
}
