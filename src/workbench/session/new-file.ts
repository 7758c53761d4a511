/** Decides where a new file goes, and gives it a valid text to start with. */

import { fileName } from "../../engine/problems/words.js";
import { quoteIfNeeded } from "../../engine/problems/yaml-quoting.js";
import { isYaml } from "../../engine/project/files.js";
import type { Selection } from "./selection.js";

export type FileKind = "mod" | "rules" | "scenario" | "game";

const FIRST_GAME = `about: Take steps until you are home.

state:
  distance: 10

opening:
  say: "You are {distance} miles from home."

actions:
  walk:
    help: Walk a mile, or two
    do:
      - distance -= randint(1, 2)
    say: "You walk on. Miles left: {max(0, distance)}."

endings:
  home:
    if: distance <= 0
    say: You are home.
`;

export function modsFolder(game: string): string {
  return game === "." ? "mods" : `${game}/mods`;
}

/** Where a game's new scenarios go. */
export function scenariosFolder(game: string): string {
  return game === "." ? "scenarios" : `scenarios/${fileName(game)}`;
}

export function pathFor(kind: FileKind, name: string, game: string): string {
  const own = game === "." ? "" : `${game}/`;
  const file = /\.(ya?ml|csv|tsv)$/i.test(name) ? name : `${name}.yaml`;
  const paths = {
    mod: `${modsFolder(game)}/${file}`,
    rules: own + file,
    scenario: `${scenariosFolder(game)}/${file}`,
    game: `content/${name}/game.yaml`,
  };
  return paths[kind].normalize("NFC");
}

export function startingText(kind: FileKind, path: string, { game }: Selection): string {
  if (!isYaml(path)) return "";
  if (kind === "game") return `format: 1\ntitle: ${quoteIfNeeded(path.split("/").at(-2) ?? "")}\n${FIRST_GAME}`;
  if (kind === "mod") return "about: What this mod changes.\n\n";
  if (kind === "rules") return "format: 1\n\n";
  const top = "../".repeat(path.split("/").length - 1);
  const folder = game === "." ? top.slice(0, -1) : top + game;
  return `about: What this scenario shows.\ngame: ${quoteIfNeeded(folder)}\n`;
}

/** Gives the game's new folder if a rename moves the game, as `content/a/game.yaml` to `content/b/game.yaml` does. */
export function renamedGame(game: string, from: string, to: string): string | undefined {
  return from === `${game}/game.yaml` ? /^(content\/(?!mods\/)[^/]+)\/game\.yaml$/.exec(to)?.[1] : undefined;
}
