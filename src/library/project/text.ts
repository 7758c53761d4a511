/** A file's bytes to its text as it was saved. */
import type { Reader } from "../../content/reader.js";
import { encodingOf, readSource } from "../../content/source.js";
import { CheckError } from "../../problems/problems.js";

/** The text, or why the loader would refuse it. */
export function savedText(reader: Reader, path: string, most: number): string | { readonly reason: string } {
  try {
    readSource(reader, path, most);
  } catch (error) {
    if (!(error instanceof CheckError && error.report)) throw error;
    return { reason: error.report.message };
  }
  const bytes = reader.read(path, most);
  if (!(bytes instanceof Uint8Array)) return { reason: "it changed while it was being read" };
  return new TextDecoder(encodingOf(bytes), { ignoreBOM: true }).decode(bytes);
}
