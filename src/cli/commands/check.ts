import { UsageError } from "../../engine/problems/usage-error.js";
import { projectHere } from "../../engine/project/project.js";
import { disk } from "../../node/disk.js";
import { checkGames, checkReport } from "../../tools/check/check.js";
import type { CHECK_OPTIONS } from "../../tools/check/options.js";
import { showMerged, showVerdicts } from "../../tools/check/wording.js";
import { type Flags, modsAndSettingsOf } from "../game-flags.js";
import { colours, INVALID, OK, print, printJson, refuseWarnings, type Status, warnOf } from "../output.js";

export async function run(named: readonly string[], flags: Flags<typeof CHECK_OPTIONS>): Promise<Status> {
  if (flags.print && (flags.json || (named.length > 0 ? named : projectHere(disk).games).length > 1))
    throw new UsageError("--print shows one game, as YAML: name one, without --json");
  const result = await checkGames(disk, named, { modsAndSettings: modsAndSettingsOf(flags), gamesOnly: flags.print });
  const { variants, problems } = result;
  if (flags.json) printJson(checkReport(result, flags.strict));
  else {
    warnOf(problems);
    const merged = variants[0]?.loaded?.game.definition;
    if (!flags.print) print(showVerdicts(colours, result));
    else if (merged) print(showMerged(merged));
  }
  if (problems.some(({ severity }) => severity === "error")) return INVALID;
  return flags.strict && problems.length > 0 ? refuseWarnings(problems.length) : OK;
}
