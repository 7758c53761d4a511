import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Source } from "../problems/place.js";
import { reasonOf } from "./disk.js";

/** A file could not be written, and is as it was. */
export class WriteError extends Error {}

/** Writes by a temporary file and a rename, so that a reader, or a crash, sees the old file or the new one whole. */
export function writeWhole(path: string, text: string | Uint8Array): void {
  const existing = existsSync(path);
  const target = existing ? realpathSync(path) : path;
  const stats = existing ? statSync(target) : undefined;
  if (stats && !stats.isFile()) throw new WriteError(`${path} cannot be written: it is not an ordinary file`);
  const temporary = join(dirname(target), `.${basename(target)}.${process.pid}.tmp`);
  try {
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(temporary, text);
    if (stats) chmodSync(temporary, stats.mode);
    renameSync(temporary, target);
  } catch (error) {
    if (existsSync(temporary)) rmSync(temporary);
    throw new WriteError(`${path} cannot be written: ${reasonOf(error)}`);
  }
}

/** Writes over a file that someone edits, with the line ends and the BOM that their editor gave it. */
function rewriteInStyle(path: string, text: string): void {
  const old = readFileSync(path, "utf8");
  const ends = old.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
  writeWhole(path, (old.startsWith("\ufeff") ? "\ufeff" : "") + ends);
}

/** Writes what accepts a scenario's transcript: the scenario itself, or its golden file. */
export function writeUpdate(scenario: string, { file, text }: Source): void {
  if (file === scenario) rewriteInStyle(file, text);
  else writeWhole(file, text);
}
