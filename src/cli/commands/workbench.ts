/** `rulebook workbench`: packs games into one HTML page. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../engine/problems/usage-error.js";
import { fileName, printable, series } from "../../engine/problems/words.js";
import { disk, PACKAGE } from "../../node/disk.js";
import { writeWhole } from "../../node/write.js";
import { type PageParts, pageHtml } from "../../workbench/page.js";
import { type Packed, packProject } from "../../workbench/project/pack.js";
import { packForPlay } from "../../workbench/project/pack-for-play.js";
import { type GameFlags, modsAndSettingsOf } from "../game-flags.js";
import { INVALID, OK, print, type Status, warn, warnOf } from "../output.js";
import { checkPageName } from "../page-name.js";

interface WorkbenchFlags extends GameFlags {
  readonly against?: string;
  readonly as?: string;
  readonly out: string;
  readonly playOnly?: boolean;
}

async function pack(named: readonly string[], flags: WorkbenchFlags): Promise<Packed> {
  const { mod: mods = [], against, as } = flags;
  if (flags.playOnly)
    return packForPlay(disk, named, { mods, settings: modsAndSettingsOf(flags).settings, against, as });
  const stray = (["against", "as", "set"] as const).find((flag) => flags[flag] !== undefined);
  if (stray) throw new UsageError(`--${stray} is for a page to play, so give --play-only too`);
  return packProject(disk, named, mods);
}

export async function run(named: readonly string[], flags: WorkbenchFlags): Promise<Status> {
  const { out } = flags;
  checkPageName(out);
  const { project, problems, leftOut } = await pack(named, flags);
  const isInvalid = problems.some(({ severity }) => severity === "error");
  warnOf(problems);
  for (const { path, reason } of leftOut) warn(printable(`warning: ${path} is left out of the page: ${reason}`));
  const parts: PageParts = JSON.parse(readFileSync(join(PACKAGE, "dist/page.json"), "utf8"));
  writeWhole(out, pageHtml(parts, project));
  const names = series(
    project.games.map(({ game }) => fileName(game)),
    "and",
  );
  print(
    printable(
      `Wrote ${out}, with ${names}. Open it in a browser${isInvalid ? ", where the errors can be mended" : ""}.`,
    ),
  );
  return isInvalid ? INVALID : OK;
}
