/**
 * The page holds only text, so each sheet that is read becomes a CSV file. The worker is also part of a page to play,
 * and has no reader of workbooks. So only the command line and the workbench's own script run this module.
 */
import { csvPathOf } from "../../engine/content/workbook/names.js";
import { sheetIn, withSheets } from "../../engine/content/workbook/sheets.js";
import type { Source } from "../../engine/problems/place.js";
import { CheckError } from "../../engine/problems/problems.js";
import type { SourceText } from "../../engine/problems/source-text.js";
import { fileName } from "../../engine/problems/words.js";
import type { ProjectFiles } from "./project.js";

/** Why a workbook or a sheet cannot be read. */
interface Refusal {
  readonly reason: string;
}

export function orRefusal<T>(work: () => T): T | Refusal {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof CheckError) || !error.report) throw error;
    const { message, hint } = error.report;
    return { reason: typeof hint === "string" ? `${message}. ${hint}` : message };
  }
}

export type SheetReader = (path: string, bytes: Uint8Array, name: SourceText) => Promise<Source | Refusal>;

export const sheetOrRefusal: SheetReader = async (path, bytes, name) => orRefusal(() => sheetIn(path, bytes, name));

/**
 * The files that a workbook's sheets add to a game. A sheet that the game has already replaces its file, in whichever
 * folder that is. Of the others, hidden and empty ones are left out.
 */
export function sheetsForGame(
  name: string,
  bytes: Uint8Array,
  game: string,
  files: ProjectFiles,
): Array<[path: string, text: string]> | Refusal {
  const folder = game === "." ? "" : `${game}/`;
  const paths = [...files.keys()];
  // The game's own files come first. Those of other games are not its to replace.
  const near = [
    ...paths.filter((path) => path.startsWith(folder)),
    ...paths.filter((path) => !/^content\/[^/]+\//.test(path)),
  ];
  const used = new Set<string>();
  return orRefusal(() =>
    withSheets(name, bytes, (sheets) =>
      sheets.flatMap((sheet): Array<[string, string]> => {
        const csv = csvPathOf(`${name.normalize("NFC")}#${sheet.name}`, (path) => used.has(path));
        used.add(csv);
        const old = near.find((path) => fileName(path).toLowerCase() === csv.toLowerCase());
        const text = old || !sheet.isHidden ? sheet.read().text : "";
        return old || text ? [[old ?? folder + csv, text]] : [];
      }),
    ),
  );
}
