// Writes the schemas that are made from others: the one for mods, and one for each shipped game.
import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { modSchemaOf } from "./mod-schema.js";
import { readSchema } from "./validators.js";

const node = (...args) => execFileSync(process.execPath, args, { encoding: "utf8" });

writeFileSync("schemas/mod.schema.json", `${JSON.stringify(modSchemaOf(readSchema("game")), null, 2)}\n`);
node("scripts/build.js");
for (const game of readdirSync("content")) {
  writeFileSync(`schemas/${game}.schema.json`, node("dist/rulebook.cjs", "schema", game));
}
