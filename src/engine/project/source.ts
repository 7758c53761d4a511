/** Reads a file as text. */

import { suggestedAt } from "../problems/advice.js";
import { overLimit } from "../problems/limits.js";
import { type Source, startOf } from "../problems/place.js";
import { CheckError } from "../problems/problems.js";
import { type SourceText, whole } from "../problems/source-text.js";
import { suggestion } from "../problems/suggest.js";
import { fileName } from "../problems/words.js";
import type { Reader } from "./reader.js";
import { normalizeText } from "./text-style.js";

/** The words for a file that `decodeText` refuses. */
export const NOT_TEXT = {
  message: "this file is not UTF-8 text, nor UTF-16 with a byte order mark",
  hint: "Save it again as UTF-8. In a spreadsheet, choose the type 'CSV UTF-8'. Text cannot hold a NUL character.",
} as const;

/** A file is UTF-8, unless it starts with UTF-16's byte order mark (BOM). */
export function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : "utf-8";
}

/** A file's text as it was saved, with its BOM and its line ends. The result is undefined if the bytes are not text. */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    const text = new TextDecoder(encodingOf(bytes), { fatal: true, ignoreBOM: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** A source, and how many bytes it counts towards the limits. */
export type SizedSource = Source & { readonly bytes: number };

/** Reads a file as text, or throws a CheckError. `namedAt` is where another file asked for it. */
export function readSource(reader: Reader, file: string, most: number, namedAt?: SourceText): SizedSource {
  const bytes = readBytes(reader, file, most, namedAt);
  const text = decodeText(bytes);
  if (text === undefined) throw new CheckError({ code: "encoding", at: startOf({ file, text: "" }), ...NOT_TEXT });
  return { file, text: normalizeText(text), bytes: bytes.length };
}

export function readBytes(reader: Reader, file: string, most: number, namedAt?: SourceText): Uint8Array {
  const bytes = reader.read(file, most);
  if (bytes instanceof Uint8Array) return bytes;
  const top = startOf({ file, text: "" });
  if (bytes.failure === "too large") throw new CheckError({ code: "limit", at: top, message: overLimit(most) });
  const at = namedAt ?? top;
  if (bytes.failure === "unreadable") {
    throw new CheckError({ code: "file-unreadable", at, message: `${file} cannot be read: ${bytes.reason}` });
  }
  const found = suggestion(fileName(file), reader.list(reader.resolve(file, "..")));
  const hint = namedAt
    ? suggestedAt({ ...whole(namedAt), start: namedAt.text.length - fileName(namedAt.text).length }, found)
    : found?.words;
  throw new CheckError({ code: "file-missing", at, message: `there is no file ${file}`, hint });
}
