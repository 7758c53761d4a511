/** `rulebook new`: starts a project with a copy of a game, its scenarios, and settings for editors and CI. */
import { existsSync, readFileSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { UsageError } from "../../engine/problems/usage-error.js";
import { printable } from "../../engine/problems/words.js";
import { quoteIfNeeded } from "../../engine/problems/yaml-quoting.js";
import { filesUnder } from "../../engine/project/files.js";
import { findGame, lookForGame } from "../../engine/project/find.js";
import { scenariosUnder } from "../../engine/scenario/find-scenarios.js";
import { GameLoader, NO_MODS_OR_SETTINGS } from "../../engine/scenario/game-loader.js";
import { hasPassed, testScenario } from "../../engine/scenario/golden.js";
import { readScenario } from "../../engine/scenario/scenario.js";
import { disk, PACKAGE } from "../../node/disk.js";
import { shellWord } from "../../node/host.js";
import { writeWhole } from "../../node/write.js";
import { gameSchema } from "../../tools/schema/schema.js";
import { openingFiles } from "../../workbench/project/opening.js";
import { specOf } from "../game-flags.js";
import { OK, print, type Status, warn } from "../output.js";
import { editorSettings, GIT_ATTRIBUTES, readme, WORKFLOW } from "../project-files.js";

type Files = Array<readonly [path: string, content: string | Uint8Array]>;

const STARTER = join(PACKAGE, "starter/content/starter");
const COMMON_SCHEMAS = ["game", "mod", "scenario"];

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** The files under a folder, as paths from that folder. */
function namesUnder(folder: string): string[] {
  return filesUnder(disk, folder).map((path) => relative(folder, path));
}

/**
 * A scenario names its game by path. If it used the name, and the copy were renamed, that name could mean the shipped
 * game, and the scenario would still pass.
 */
function gamePathIn(scenario: string, name: string): string {
  return quoteIfNeeded(`${"../".repeat(scenario.split(sep).length + 1)}content/${name}`);
}

/** Returns the game's scenarios, if they all pass and are its own. Otherwise it makes one that shows the opening. */
function scenariosFor(folder: string, name: string): Files {
  const games = new GameLoader(disk);
  const from = resolve(folder, "../../scenarios", name);
  const files = namesUnder(from);
  const scenarios = scenariosUnder(disk, [from]).map((path) => relative(from, path));
  const canBeCopied = (file: string): boolean => {
    const path = join(from, file);
    if (!hasPassed(testScenario(games, path, { modsAndSettings: NO_MODS_OR_SETTINGS }))) return false;
    const { game, mods } = readScenario(disk, path).spec;
    const isOwn = lookForGame(disk, game.name.text, game.from) === disk.resolve(folder, ".");
    return isOwn && mods.every((mod) => !mod.name.text.includes(".."));
  };
  const copy = (file: string): string | Uint8Array => {
    if (!scenarios.includes(file)) return readFileSync(join(from, file));
    const { source, start, end, style } = readScenario(disk, join(from, file)).spec.game.name;
    return (
      source.text.slice(0, start) + gamePathIn(file, name) + (style === "block" ? "\n" : "") + source.text.slice(end)
    );
  };
  if (scenarios.length > 0 && scenarios.every(canBeCopied)) return files.map((file) => [file, copy(file)]);
  return openingFiles(games.load(specOf(resolve(folder)), NO_MODS_OR_SETTINGS).game, gamePathIn("opening.yaml", name));
}

export function run(dir: string, flags: { readonly from?: string }): Status {
  const folder = resolve(flags.from === undefined ? STARTER : findGame(disk, specOf(flags.from).game.name, "."));
  const name = basename(folder);
  const own = `schemas/${COMMON_SCHEMAS.includes(name) ? "my-" : ""}${name}.schema.json`;
  const { schema, warnings } = gameSchema(disk, folder, NO_MODS_OR_SETTINGS);
  for (const warning of warnings) warn(warning);
  const unlessThere: Files = [
    ["README.md", readme(name, own)],
    [".github/workflows/rulebook.yml", WORKFLOW],
  ];
  const files: Files = [
    [own, json(schema)],
    ...COMMON_SCHEMAS.map((common) => `schemas/${common}.schema.json`).map(
      (path) => [path, readFileSync(join(PACKAGE, path))] as const,
    ),
    ...namesUnder(folder).map((file) => [join("content", name, file), readFileSync(join(folder, file))] as const),
    ...scenariosFor(folder, name).map(([file, content]) => [join("scenarios", name, file), content] as const),
    [".vscode/settings.json", json(editorSettings(name, own))],
    [".vscode/extensions.json", json({ recommendations: ["redhat.vscode-yaml"] })],
    [".gitattributes", GIT_ATTRIBUTES],
    ...unlessThere.filter(([path]) => !existsSync(join(dir, path))),
  ];
  const taken = files.map(([path]) => join(dir, path)).find(existsSync);
  if (taken !== undefined)
    throw new UsageError(`${taken} exists already, so nothing was written. Choose another folder.`);
  for (const [path, content] of files) writeWhole(join(dir, path), content);
  print(`Made ${printable(dir)}, with the game in ${printable(join("content", name))}. Next:\n`);
  print(`  cd ${shellWord(dir)}\n  rulebook test\n  rulebook play ${shellWord(name)}`);
  print(`\nTo see mistakes as you type, set up your editor: ${printable(join(PACKAGE, "docs", "editors.md"))}`);
  return OK;
}
