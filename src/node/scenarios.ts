import { realpathSync } from "node:fs";
import { isGame, isYaml } from "../content/find.js";
import type { Reader } from "../content/reader.js";
import { byCodePoint } from "../problems/words.js";

/** Every scenario at or under some paths, each once. Folders of mods and of games hold none. */
export function scenariosUnder(reader: Reader, paths: readonly string[]): string[] {
  const found = new Set<string>();
  const visited = new Set<string>();
  const walk = (folder: string): void => {
    const real = realpathSync(folder);
    if (visited.has(real)) return;
    visited.add(real);
    const holdsGame = isGame(reader, folder) && /^title:/m.test(textOf(reader, reader.resolve(folder, "game.yaml")));
    for (const name of reader.list(folder).sort(byCodePoint)) {
      if (/^(\.|mods$|node_modules$)/.test(name)) continue;
      const path = reader.resolve(folder, name);
      if (reader.kindOf(path) === "folder") walk(path);
      else if (isYaml(name) && !holdsGame) found.add(path);
    }
  };
  for (const path of paths.map((given) => reader.resolve(".", given))) {
    if (reader.kindOf(path) === "folder") walk(path);
    else found.add(path);
  }
  return [...found];
}

/** A scenario may be called game.yaml too, but has no title. */
function textOf(reader: Reader, path: string): string {
  const bytes = reader.read(path, Infinity);
  return bytes instanceof Uint8Array ? new TextDecoder().decode(bytes) : "";
}
