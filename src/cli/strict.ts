import { counted } from "../engine/problems/words.js";
import { INVALID, type Status, warn } from "./output.js";

/** Says why a run under `--strict` fails, as its results alone do not. */
export function refuseWarnings(count: number): Status {
  warn(`error: ${counted(count, "warning")}, and --strict allows none`);
  return INVALID;
}
