import { UsageError } from "../engine/problems/usage-error.js";
import { disk } from "../node/disk.js";

/** A page may replace an earlier one, but a mistake in its name must not overwrite another sort of file. */
export function checkPageName(path: string): void {
  if (!/\.html?$/i.test(path) && disk.kindOf(path))
    throw new UsageError(`${path} exists and is not an .html file, so it was left as it is. Choose another name.`);
}
