import { encodingOf } from "../content/source.js";

/** Lines, each with its end. */
function linesWithEnds(text: string): string[] {
  return text.split(/(?<=\n|\r(?!\n))/);
}

/**
 * A changed text, as the editor of the old file would save it. Reading evens out the encoding, the BOM, line ends and
 * accents, so the lines before and after the change are taken from the old file as they stand.
 */
export function inStyleOf(old: Uint8Array, text: string): Uint8Array {
  const encoding = encodingOf(old);
  const decoded = new TextDecoder(encoding, { ignoreBOM: true }).decode(old);
  const bom = /^\ufeff*/.exec(decoded)?.[0] ?? "";
  const before = linesWithEnds(decoded.slice(bom.length));
  const after = linesWithEnds(text);
  const isKept = (i: number): boolean => before.at(i)?.replace(/\r\n?/, "\n").normalize("NFC") === after.at(i);
  const most = Math.min(before.length, after.length);
  let head = 0;
  while (head < most && isKept(head)) head++;
  let tail = 0;
  while (head + tail < most && isKept(-1 - tail)) tail++;
  const lineEnd = /\r\n?|\n/.exec(decoded)?.[0] ?? "\n";
  const changed = after.slice(head, after.length - tail).map((line) => line.replace("\n", lineEnd));
  const whole = [bom, ...before.slice(0, head), ...changed, ...before.slice(before.length - tail)].join("");
  if (encoding === "utf-8") return Buffer.from(whole);
  const bytes = Buffer.from(whole, "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}
