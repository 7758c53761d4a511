// `npm run bench`, or `npm run bench -- play search` for some parts. Run it on a machine that is doing nothing else.

import { cpus } from "node:os";
import { alarms } from "./alarms.js";
import { futures, strength } from "./bots.js";
import { edits, keys } from "./editing.js";
import { growth } from "./growth.js";
import { load, startUp, suite } from "./loading.js";
import { mutate } from "./mutating.js";
import { equilibrium, odds } from "./odds.js";
import { memory, play, workers } from "./playing.js";
import { release } from "./release.js";
import { rivals } from "./rivals.js";
import { search } from "./searching.js";
import { tabletop } from "./tabletop.js";
import { workbench } from "./workbench.js";

const PARTS = {
  play,
  tabletop,
  release,
  workers,
  memory,
  startUp,
  suite,
  load,
  growth,
  search,
  odds,
  equilibrium,
  mutate,
  futures,
  strength,
  rivals,
  alarms,
  workbench,
  keys,
  edits,
};
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`There is no part '${unknown}'. The parts are ${Object.keys(PARTS).join(", ")}.`);

console.log(`Node ${process.version}, ${cpus().length} cores, ${cpus()[0].model}`);
for (const [name, part] of Object.entries(PARTS)) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  console.log(`\n${name}`);
  console.table(await part());
}
