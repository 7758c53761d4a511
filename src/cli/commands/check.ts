import { counted, printable } from "../../engine/problems/words.js";
import { baseName } from "../../engine/project/find.js";
import { disk } from "../../node/disk.js";
import { type CheckedVariant, checkGames, checkReport, projectHere } from "../../tools/check/check.js";
import { showMerged } from "../../tools/check/print-merged.js";
import { extrasOf, type GameFlags } from "../game-flags.js";
import { colours, INVALID, OK, print, printJson, type Status, UsageError, warnOf } from "../output.js";
import { refuseWarnings } from "../strict.js";

export interface CheckFlags extends GameFlags {
  readonly json?: boolean;
  readonly print?: boolean;
  readonly strict?: boolean;
}

function verdictOn({ name, mods, loaded }: CheckedVariant): string {
  const label = printable([name, ...mods.map(baseName)].join(" + "));
  return loaded ? `${colours.green("ok")}      ${label}` : `${colours.red("invalid")} ${label}`;
}

export async function check(named: readonly string[], flags: CheckFlags): Promise<Status> {
  if (flags.print && (flags.json || (named.length > 0 ? named : projectHere(disk).games).length > 1))
    throw new UsageError("--print shows one game, as YAML: name one, without --json");
  const result = await checkGames(disk, named, { extras: extrasOf(flags), gamesOnly: flags.print });
  const { variants, problems } = result;
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const warnings = problems.length - errors;
  if (flags.json) printJson(checkReport(result, flags.strict));
  else {
    warnOf(problems);
    const merged = variants[0]?.loaded?.game.definition;
    const total = `${counted(errors, "error")}, ${counted(warnings, "warning")}`;
    if (!flags.print) print([...variants.map(verdictOn), total].join("\n"));
    else if (merged) print(showMerged(merged));
  }
  if (errors > 0) return INVALID;
  return flags.strict && warnings > 0 ? refuseWarnings(warnings) : OK;
}
