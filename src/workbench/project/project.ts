/** A project as texts by path, and the rules for its paths. The page's main thread uses this, so it imports little. */

import { printable, quote, series } from "../../engine/problems/words.js";
import { isHiddenName } from "../../engine/project/files.js";
import { textHash } from "./text-hash.js";

/** The paths are relative, with forward slashes, in NFC. The texts are as they were saved, with any BOM and CRLF. */
export type ProjectFiles = ReadonlyMap<string, string>;

/** A short name for exactly these files. Browsers have work stored under it, so it must never change. */
export function versionOf(files: Iterable<readonly [path: string, text: string]>): string {
  return textHash([...files].flat().join("\0"));
}

export interface LeftOut {
  readonly path: string;
  readonly reason: string;
}

const TYPES = [".yaml", ".yml", ".csv", ".tsv", ".txt", ".md"];
const DEVICE = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)/i;
const MOST_NAME_BYTES = 255;

export const OTHER_TYPE = `a project holds only ${series(TYPES, "and")} files`;

export function hasProjectType(path: string): boolean {
  return TYPES.some((type) => path.toLowerCase().endsWith(type));
}

export function escapesTop(path: string): boolean {
  return /^(\/|[a-z]:)|(^|\/)\.\.(\/|$)/i.test(path);
}

/** Whether a path has a part that systems and tools keep for themselves. */
export function isHidden(path: string): boolean {
  return path.split("/").some((name) => isHiddenName(name) || name === "__MACOSX" || name === "node_modules");
}

/** The folders that a path lies in, the outermost first. */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/**
 * A set of paths that can exist together on any disk, including those of Windows and macOS, which ignore letter case.
 */
export class TakenPaths {
  private readonly files = new Map<string, string>();
  private readonly folders = new Map<string, string>();

  constructor(paths: Iterable<string> = []) {
    for (const path of paths) this.add(path);
  }

  add(path: string): void {
    this.files.set(path.toLowerCase(), path);
    for (const folder of foldersOf(path)) this.folders.set(folder.toLowerCase(), folder);
  }

  /** Why no file can be added at a path. */
  clash(path: string): string | undefined {
    const key = path.toLowerCase();
    const [file, folder] = [this.files.get(key), this.folders.get(key)];
    if (file === path) return `there is already a file ${quote(file)}`;
    if (file) return `there is already a file ${quote(file)}, and some disks ignore letter case`;
    if (folder) return `there is already a folder ${quote(folder)}`;
    const above = foldersOf(key).flatMap((one) => this.files.get(one) ?? []);
    return above.length > 0 ? `${quote(above[0])} is a file, and not a folder` : undefined;
  }

  /** The existing folder that a path spells in another letter case, if there is one. */
  misspeltFolder(path: string): string | undefined {
    const known = (folder: string): string => this.folders.get(folder.toLowerCase()) ?? folder;
    const misspelt = foldersOf(path).find((folder) => known(folder) !== folder);
    return misspelt && known(misspelt);
  }
}

function whyNotAName(name: string): string | undefined {
  const [sign] = /[<>:"|?*\t\n]/.exec(name) ?? [];
  if (name === "") return "a file or a folder needs a name";
  if (name.includes("\\")) return "folders are parted by '/', and not by '\\'";
  if (printable(name) !== name || sign?.trim() === "") return "a name cannot hold a control character";
  if (sign) return `on Windows, a name cannot hold ${quote(sign)}`;
  if (/[. ]$/.test(name)) return "on Windows, a name cannot end in a dot or a space";
  if (DEVICE.test(name)) return `Windows keeps the name ${quote(name)} for a device`;
  return new TextEncoder().encode(name).length > MOST_NAME_BYTES ? `the name ${quote(name)} is too long` : undefined;
}

function whyNotValid(path: string, taken: TakenPaths): string | undefined {
  if (escapesTop(path)) return "a path must stay inside the project, so it cannot start at the root or hold '..'";
  if (isHidden(path)) return "a name that starts with a dot is hidden, as are node_modules and __MACOSX";
  const folder = taken.misspeltFolder(path);
  return (
    path.split("/").map(whyNotAName).find(Boolean) ??
    taken.clash(path) ??
    (folder && `there is already a folder ${quote(folder)}, and some disks ignore letter case`) ??
    (hasProjectType(path) ? undefined : OTHER_TYPE)
  );
}

/** Says in a sentence why a file that the user adds or renames cannot have this path, if it cannot. */
export function whyNotAPath(path: string, files: ProjectFiles): string | undefined {
  const reason = whyNotValid(path.normalize("NFC"), new TakenPaths(files.keys()));
  return reason && `${reason[0].toUpperCase()}${reason.slice(1)}.`;
}
