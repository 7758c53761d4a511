import { UsageError } from "../../engine/problems/usage-error.js";
import { disk, realPath } from "../../node/disk.js";
import { writeWhole } from "../../node/write.js";
import type { SCHEMA_OPTIONS } from "../../tools/schema/options.js";
import { gameSchema } from "../../tools/schema/schema.js";
import { type Flags, modsAndSettingsOf } from "../game-flags.js";
import { note, OK, printJson, type Status, warn } from "../output.js";

export async function run(name: string, flags: Flags<typeof SCHEMA_OPTIONS>): Promise<Status> {
  const { out } = flags;
  if (out !== undefined && disk.kindOf(out) && !/\.json$/i.test(realPath(out)))
    throw new UsageError(`${out} exists and is not a .json file, so it was left as it is. Choose another name.`);
  const { schema, warnings } = gameSchema(disk, name, modsAndSettingsOf(flags));
  for (const warning of warnings) warn(warning);
  if (out === undefined) printJson(schema);
  else {
    writeWhole(out, `${JSON.stringify(schema, null, 2)}\n`);
    note(`wrote ${out}`);
  }
  return OK;
}
