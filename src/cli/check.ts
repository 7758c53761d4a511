import { baseName, contentFolders, findGame, isGame, modsOf, yamlFilesIn } from "../content/find.js";
import { disk } from "../node/disk.js";
import type { Problem } from "../problems/problem.js";
import { ContentError } from "../problems/problems.js";
import { byCodePoint, counted, printable } from "../problems/words.js";
import { Games } from "../scenario/games.js";
import { extrasOf, type GameFlags, originOf } from "./game-flags.js";
import { showMerged } from "./merged.js";
import { colours, distinct, INVALID, OK, print, printJson, type Status, UsageError, warnOf } from "./output.js";

export interface CheckFlags extends GameFlags {
  readonly json?: boolean;
  readonly print?: boolean;
}

/** Any folder of YAML under `content` counts, so that one that lacks its game.yaml is reported. */
function gamesHere(): string[] {
  const [content] = contentFolders(disk, ".");
  const folders = content
    ? disk
        .list(content)
        .sort(byCodePoint)
        .map((name) => disk.resolve(content, name))
    : [];
  const games = folders.filter((folder) => yamlFilesIn(disk, folder).length > 0).map(baseName);
  if (games.length > 0) return games.filter((name) => name !== "mods" && !name.startsWith("."));
  if (isGame(disk, ".")) return ["."];
  throw new UsageError("there is no game under content/ here. Name one, or start one with 'rulebook new DIR'.");
}

export function check(named: readonly string[], flags: CheckFlags): Status {
  const games = new Games(disk);
  const names = named.length > 0 ? named : gamesHere();
  if (flags.print && (flags.json || names.length > 1))
    throw new UsageError("--print shows one game, as YAML: name one, without --json");
  const problems: Problem[] = [];
  const lines: string[] = [];
  const isValid = (name: string, own: GameFlags): boolean => {
    const label = printable([name, ...(own.mod ?? []).map(baseName)].join(" + "));
    try {
      const { game } = games.load(originOf(name), extrasOf(own));
      for (const warning of game.warnings) problems.push(warning);
      lines.push(flags.print ? showMerged(game.definition) : `${colours.green("ok")}      ${label}`);
      return true;
    } catch (error) {
      if (!(error instanceof ContentError)) throw error;
      problems.push(...error.problems);
      if (!flags.print) lines.push(`${colours.red("invalid")} ${label}`);
      return false;
    }
  };
  for (const name of names) {
    if (!isValid(name, flags) || flags.mod || flags.print) continue;
    const folder = findGame(disk, originOf(name).game.name, ".");
    for (const mod of modsOf(disk, folder)) isValid(name, { ...flags, mod: [mod] });
  }
  const all = distinct(problems);
  const errors = all.filter(({ severity }) => severity === "error").length;
  if (flags.json) printJson({ problems: all });
  else {
    warnOf(all);
    if (!flags.print) lines.push(`${counted(errors, "error")}, ${counted(all.length - errors, "warning")}`);
    if (lines.length > 0) print(lines.join("\n"));
  }
  return errors > 0 ? INVALID : OK;
}
