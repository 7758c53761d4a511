/** Bytes to text. */

import { replacing, suggestedAt } from "../problems/advice.js";
import { megabytes } from "../problems/limits.js";
import { type Source, startOf } from "../problems/place.js";
import { CheckError } from "../problems/problems.js";
import { suggestion } from "../problems/suggest.js";
import { fileName } from "../problems/words.js";
import { type Written, whole } from "../problems/written.js";
import type { Reader } from "./reader.js";
import { evenedOut } from "./text-style.js";

export function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : "utf-8";
}

function decode(file: string, bytes: Uint8Array): Source {
  const encoding = encodingOf(bytes);
  const source = { file, text: evenedOut(new TextDecoder(encoding).decode(bytes)) };
  const hint = "Save it again as UTF-8. In a spreadsheet, choose the type 'CSV UTF-8'.";
  const nul = source.text.indexOf("\0");
  if (nul >= 0 && nul === source.text.lastIndexOf("\0") && !source.text.includes("\ufffd")) {
    const message = "this is a NUL character, which text cannot hold";
    const at = { source, start: nul, end: nul + 1 };
    throw new CheckError({ code: "encoding", at, message, hint: replacing(at, "", "Delete it.") });
  }
  if (nul >= 0) {
    const message = "this file is not UTF-8 text: it may be UTF-16, or a spreadsheet's own format";
    throw new CheckError({ code: "encoding", at: startOf({ file, text: "" }), message, hint });
  }
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return source;
  } catch {
    const start = source.text.indexOf("\ufffd");
    const message = "this file is not UTF-8: this character is in another encoding, such as Windows-1252";
    throw new CheckError({ code: "encoding", at: { source, start, end: start + 1 }, message, hint });
  }
}

/** Reads a file, or throws a CheckError. `namedAt` is where another file asked for it. */
export function readSource(reader: Reader, file: string, most: number, namedAt?: Written): Source & { bytes: number } {
  const bytes = reader.read(file, most);
  if (bytes instanceof Uint8Array) return { ...decode(file, bytes), bytes: bytes.length };
  const top = startOf({ file, text: "" });
  if (bytes.failure === "too large") {
    throw new CheckError({ code: "limit", at: top, message: `this file is over the limit of ${megabytes(most)}` });
  }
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
