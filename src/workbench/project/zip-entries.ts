/** Lists the entries of a zip. Only the workbench's own script imports this, so a page to play has no zip reader. */
import {
  BlobReader,
  ERR_BAD_FORMAT,
  ERR_ENCRYPTED,
  ERR_EOCDR_NOT_FOUND,
  ERR_UNSUPPORTED_COMPRESSION,
  ERR_UNSUPPORTED_ENCRYPTION,
  Uint8ArrayWriter,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import type { FileEntry } from "./intake.js";

const ENCRYPTED = "this zip is encrypted. Unzip it, and open the folder.";
const NO_ZIP = "this file is not a zip, or it is cut short. Download it or make it again.";
const MESSAGES = new Map([
  [ERR_BAD_FORMAT, NO_ZIP],
  [ERR_EOCDR_NOT_FOUND, NO_ZIP],
  [ERR_ENCRYPTED, ENCRYPTED],
  [ERR_UNSUPPORTED_ENCRYPTION, ENCRYPTED],
  [
    ERR_UNSUPPORTED_COMPRESSION,
    "this zip is compressed in a way that cannot be read here. Unzip it, and open the folder.",
  ],
]);

function refuse({ message }: Error): never {
  throw new UsageError(MESSAGES.get(message) ?? `this zip is damaged (${message}). Download it or make it again.`);
}

/** This function, and each entry's `bytes`, may throw a UsageError. Nothing is inflated until it is asked for. */
export async function zipEntries(zip: Blob): Promise<FileEntry[]> {
  // A name that leads out of the project is left out later, with a reason, and need not spoil the whole zip.
  const options = { useWebWorkers: false, checkCrc32: true, filenameValidation: "tolerant" } as const;
  const entries = await new ZipReader(new BlobReader(zip), options).getEntries().catch(refuse);
  return entries
    .filter((entry) => !entry.directory)
    .map((entry) => ({
      path: entry.filename,
      size: entry.uncompressedSize,
      isLink: entry.symlink,
      bytes: () => entry.getData(new Uint8ArrayWriter()).catch(refuse),
    }));
}
