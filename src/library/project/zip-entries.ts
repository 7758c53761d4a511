/**
 * The entries of a zip. fflate's own reader checks no checksum, cuts short an entry that is longer than it says,
 * and does not tell of encryption, so the directory is read here and fflate only inflates.
 */
import { Inflate, ZipPassThrough } from "fflate";
import { UsageError } from "../../problems/usage-error.js";
import { printable, quote } from "../../problems/words.js";

export interface ZipEntry {
  readonly path: string;
  readonly size: number;
  readonly isLink: boolean;
  /** Throws a UsageError. */
  bytes(): Uint8Array;
}

const SIGNATURES = { file: 0x04034b50, entry: 0x02014b50, end: 0x06054b50, wideEnd: 0x07064b50 };
const METHODS = { stored: 0, deflated: 8 };
const END_BYTES = 22;
const LONGEST_COMMENT = 0xffff;
/** In place of a number, it says that the number is kept elsewhere in 64 bits. */
const WIDE = 0xffffffff;
/** This much inflates to a megabyte at most, so an entry that lies is stopped early. */
const PIECE = 1024;
/** The letters of code page 437, from 0x80 on, in which older tools write names. */
const DOS_LETTERS = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ";

function damaged(detail: string): UsageError {
  return new UsageError(`this zip is damaged: ${detail}. Download it or make it again.`);
}

function nameOf(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return Array.from(bytes, (byte) =>
      byte < 0x80 ? String.fromCharCode(byte) : (DOS_LETTERS[byte - 0x80] ?? "_"),
    ).join("");
  }
}

function checksumOf(bytes: Uint8Array): number {
  const file = new ZipPassThrough("");
  file.ondata = () => undefined;
  file.push(bytes, true);
  return file.crc >>> 0;
}

/** Gives nothing unless there are just `size` bytes. */
function inflated(packed: Uint8Array, size: number): Uint8Array | undefined {
  const bytes = new Uint8Array(size);
  let length = 0;
  const stream = new Inflate((piece) => {
    bytes.set(piece, length);
    length += piece.length;
  });
  try {
    for (let at = 0; at < packed.length; at += PIECE)
      stream.push(packed.subarray(at, at + PIECE), at + PIECE >= packed.length);
  } catch {
    return undefined;
  }
  return length === size ? bytes : undefined;
}

function readDirectory(zip: Uint8Array): ZipEntry[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const u64 = (at: number): number => Number(view.getBigUint64(at, true));

  const entryAt = (at: number): ZipEntry => {
    if (u32(at) !== SIGNATURES.entry) throw damaged("its list of files cannot be read");
    const extras = at + 46 + u16(at + 28);
    const path = nameOf(zip.subarray(at + 46, extras));
    let wide = extras;
    while (wide < extras + u16(at + 30) && u16(wide) !== 1) wide += 4 + u16(wide + 2);
    let widened = 0;
    const [size, packedSize, header] = [24, 20, 42].map((field) =>
      u32(at + field) === WIDE ? u64(wide + 4 + 8 * widened++) : u32(at + field),
    );
    const start = header + 30 + u16(header + 26) + u16(header + 28);
    const bytes = (): Uint8Array => {
      const [name, method] = [quote(printable(path)), u16(at + 10)];
      if (u16(at + 8) & 1) throw new UsageError("this zip is encrypted. Unzip it, and open the folder.");
      if (method !== METHODS.stored && method !== METHODS.deflated)
        throw new UsageError(`${name} is compressed in a way that cannot be read here. Unzip it, and open the folder.`);
      const packed = zip.subarray(start, start + packedSize);
      const whole = method === METHODS.stored ? packed : inflated(packed, size);
      if (whole?.length === size && checksumOf(whole) === u32(at + 16)) return whole;
      throw damaged(`${name} is not what its list of files says`);
    };
    return { path, size, isLink: u16(at + 40) >> 12 === 0o12, bytes };
  };

  const earliest = Math.max(0, zip.length - END_BYTES - LONGEST_COMMENT);
  let end = zip.length - END_BYTES;
  while (end >= earliest && u32(end) !== SIGNATURES.end) end--;
  if (end < earliest)
    throw zip.length >= 4 && u32(0) === SIGNATURES.file
      ? damaged("it is cut short")
      : new UsageError("this file is not a zip.");
  const wideEnd = end >= 20 && u32(end - 20) === SIGNATURES.wideEnd ? u64(end - 12) : undefined;
  const [count, first] =
    wideEnd === undefined ? [u16(end + 10), u32(end + 16)] : [u64(wideEnd + 32), u64(wideEnd + 48)];
  const entries: ZipEntry[] = [];
  let at = first;
  while (entries.length < count) {
    entries.push(entryAt(at));
    at += 46 + u16(at + 28) + u16(at + 30) + u16(at + 32);
  }
  if (at !== (wideEnd ?? end)) throw damaged("its list of files cannot be read");
  return entries;
}

/** Throws a UsageError. Nothing is inflated until it is asked for. */
export function zipEntries(zip: Uint8Array): ZipEntry[] {
  try {
    return readDirectory(zip);
  } catch (error) {
    throw error instanceof RangeError ? damaged("its list of files points past its end") : error;
  }
}
