import { Games, NO_EXTRAS } from "../scenario/games.js";
import { resume as replay } from "../scenario/resume.js";
import { aString } from "./arguments.js";
import type { Host } from "./host.js";
import { type Match, publicMatch } from "./match.js";
import { memoryFiles } from "./memory-files.js";

/** What problems and faults call the text. */
const LABEL = "save";

export function resume(host: Host, saveText: string): Match {
  aString(saveText, "resume: the save's text");
  const { reader } = memoryFiles({ [LABEL]: saveText });
  const { match, origin, seating } = replay(new Games(reader), LABEL, NO_EXTRAS);
  return publicMatch(match, { origin, seating, reader: host.disk?.reader ?? reader });
}
