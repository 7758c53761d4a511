/** Reads a file's text as it was saved, with its byte order mark and its line ends. */

import { megabytes } from "../../engine/problems/limits.js";
import type { Reader } from "../../engine/project/reader.js";
import { decodeText, NOT_TEXT } from "../../engine/project/source.js";

export function overLimit(most: number): string {
  return `this file is over the limit of ${megabytes(most)}`;
}

/** The text, or why the loader would refuse it. */
export function savedText(reader: Reader, path: string, most: number): string | { readonly reason: string } {
  const bytes = reader.read(path, most);
  if (bytes instanceof Uint8Array) return decodeText(bytes) ?? { reason: NOT_TEXT.message };
  return { reason: bytes.failure === "too large" ? overLimit(most) : "this file cannot be read" };
}
