import type { Source } from "../../engine/problems/place.js";
import type { Reader } from "../../engine/project/reader.js";

/** Where files are read and written: the disk, or the option `files`. */
export interface Storage {
  readonly reader: Reader;
  /** Records a scenario's new transcript, in its golden file or in the scenario itself. */
  writeUpdate(scenario: string, update: Source): void;
}
