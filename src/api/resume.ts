import { GameLoader, NO_MODS_OR_SETTINGS } from "../engine/scenario/game-loader.js";
import { resume as replay } from "../engine/scenario/resume.js";
import type { Host } from "../tools/common/host.js";
import { memoryFiles } from "../tools/common/memory-files.js";
import { readOptions } from "../tools/common/options.js";
import { aString } from "../tools/common/value-types.js";
import { type Match, publicMatch } from "./match.js";

/** What problems and faults call the text. */
const LABEL = "save";

export function resume(host: Host, saveText: string, options: object = {}): Match {
  aString.check(saveText, "resume: the save's text");
  // A save brings its own game and seed, so options such as those of `loadGame` would do nothing.
  readOptions("resume", {}, options);
  const { reader } = memoryFiles({ [LABEL]: saveText });
  const { match, origin, seating } = replay(new GameLoader(reader), LABEL, NO_MODS_OR_SETTINGS);
  return publicMatch(match, { origin, seating, reader: host.disk?.reader ?? reader });
}
