import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { findGame, isYaml } from "../content/find.js";
import { Match } from "../engine/match.js";
import { disk, PACKAGE } from "../node/disk.js";
import { writeWhole } from "../node/write.js";
import { printable } from "../problems/words.js";
import { Games, NO_EXTRAS } from "../scenario/games.js";
import { hasPassed, testScenario } from "../scenario/golden.js";
import { readScenario } from "../scenario/scenario.js";
import { textOf } from "../scenario/transcript.js";
import { originOf } from "./game-flags.js";
import { OK, print, type Status, shellWord, UsageError } from "./output.js";
import { gameSchema } from "./schema.js";

type Files = Array<readonly [path: string, content: string | Uint8Array]>;

const STARTER = join(PACKAGE, "starter/content/starter");
const COMMON_SCHEMAS = ["game", "mod", "scenario"];

const GIT_ATTRIBUTES = `# Golden transcripts keep their line ends on every system.
scenarios/**/*.txt text eol=lf
`;

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

function filesUnder(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  return names.filter((name) => !/(^|[\\/])\./.test(name) && statSync(join(folder, name)).isFile());
}

/** The scenarios kept beside the game, if they all pass and name it by name. Otherwise, one that shows its opening. */
function scenariosFor(folder: string, name: string): Files {
  const games = new Games(disk);
  const from = resolve(folder, "../../scenarios", name);
  const files = filesUnder(from);
  const scenarios = files
    .filter((file) => isYaml(file) && !/(^|[\\/])mods[\\/]/.test(file))
    .map((file) => join(from, file));
  const travels = (path: string): boolean => {
    if (!hasPassed(testScenario(games, path, { extras: NO_EXTRAS }))) return false;
    const { game, mods } = readScenario(disk, path).origin;
    return game.name.text === name && mods.every((mod) => !mod.name.text.includes(".."));
  };
  if (scenarios.length > 0 && scenarios.every(travels))
    return files.map((file) => [file, readFileSync(join(from, file))]);
  const { transcript } = new Match(games.load(originOf(resolve(folder)), NO_EXTRAS).game, { seed: "0" });
  const scenario = `about: How the game opens.\ngame: ${JSON.stringify(name)}\n`;
  return [
    ["opening.yaml", scenario],
    ["opening.txt", textOf(transcript)],
  ];
}

export function create(dir: string, flags: { readonly from?: string }): Status {
  const folder = resolve(flags.from === undefined ? STARTER : findGame(disk, originOf(flags.from).game.name, "."));
  const name = basename(folder);
  const own = `schemas/${COMMON_SCHEMAS.includes(name) ? "my-" : ""}${name}.schema.json`;
  const settings = {
    "yaml.schemas": {
      [`./${own}`]: `content/${name}/**/*.yaml`,
      "./schemas/scenario.schema.json": "scenarios/**/*.yaml",
    },
    "[yaml]": { "editor.insertSpaces": true, "editor.tabSize": 2 },
  };
  const files: Files = [
    [own, json(gameSchema(folder, {}))],
    ...COMMON_SCHEMAS.map((common) => `schemas/${common}.schema.json`).map(
      (path) => [path, readFileSync(join(PACKAGE, path))] as const,
    ),
    ...filesUnder(folder).map((file) => [join("content", name, file), readFileSync(join(folder, file))] as const),
    ...scenariosFor(folder, name).map(([file, content]) => [join("scenarios", name, file), content] as const),
    [".vscode/settings.json", json(settings)],
    [".vscode/extensions.json", json({ recommendations: ["redhat.vscode-yaml"] })],
    [".gitattributes", GIT_ATTRIBUTES],
  ];
  const taken = files.map(([path]) => join(dir, path)).find(existsSync);
  if (taken !== undefined)
    throw new UsageError(`${taken} exists already, so nothing was written. Choose another folder.`);
  for (const [path, content] of files) writeWhole(join(dir, path), content);
  print(`Made ${printable(dir)}, with the game in ${printable(join("content", name))}. Next:\n`);
  print(`  cd ${shellWord(dir)}\n  rulebook test\n  rulebook play ${shellWord(name)}`);
  return OK;
}
