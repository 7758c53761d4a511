import { decodeText, encodingOf } from "../engine/project/source.js";
import { inStyleOf as textInStyleOf } from "../engine/project/text-style.js";

/** Encodes a file's new text with the encoding, byte order mark and line endings of the old file. */
export function inStyleOf(old: Uint8Array, text: string): Uint8Array {
  const encoding = encodingOf(old);
  const whole = textInStyleOf(decodeText(old) ?? "", text);
  if (encoding === "utf-8") return Buffer.from(whole);
  const bytes = Buffer.from(whole, "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}
