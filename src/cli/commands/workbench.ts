/** `rulebook workbench`: packs games into one HTML page. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileName, printable, series } from "../../engine/problems/words.js";
import { disk, PACKAGE } from "../../node/disk.js";
import { writeWhole } from "../../node/write.js";
import { type PageParts, pageHtml, pageProjectOf } from "../../workbench/page.js";
import { packProject } from "../../workbench/project/pack.js";
import { INVALID, OK, print, type Status, warn, warnOf } from "../output.js";
import { checkPageName } from "../page-name.js";

interface WorkbenchFlags {
  readonly mod?: readonly string[];
  readonly out: string;
  readonly playOnly?: boolean;
}

export async function run(named: readonly string[], flags: WorkbenchFlags): Promise<Status> {
  const { mod: mods = [], out, playOnly = false } = flags;
  checkPageName(out);
  const packed = await packProject(disk, named, { mods, playOnly });
  const project = pageProjectOf(packed, playOnly);
  const { games, problems, leftOut } = packed;
  const isInvalid = problems.some(({ severity }) => severity === "error");
  warnOf(problems);
  for (const { path, reason } of leftOut) warn(printable(`warning: ${path} is left out of the page: ${reason}`));
  const parts: PageParts = JSON.parse(readFileSync(join(PACKAGE, "dist/page.json"), "utf8"));
  writeWhole(out, pageHtml(parts, project, playOnly));
  const names = series(
    games.map(({ folder }) => fileName(folder)),
    "and",
  );
  print(
    printable(
      `Wrote ${out}, with ${names}. Open it in a browser${isInvalid ? ", where the errors can be mended" : ""}.`,
    ),
  );
  return isInvalid ? INVALID : OK;
}
