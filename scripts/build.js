// Builds dist/. Start-up time is why: compiling the schemas, or importing the libraries file by file,
// would each take longer than running a scenario.
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import Ajv from "ajv/dist/2020.js";
import standalone from "ajv/dist/standalone/index.js";
import { build } from "esbuild";
import { modSchemaOf } from "./mod-schema.js";

const schema = (name) => JSON.parse(readFileSync(`schemas/${name}.schema.json`, "utf8"));

const ajv = new Ajv({
  allErrors: true,
  verbose: true,
  messages: false,
  allowUnionTypes: true,
  inlineRefs: false,
  code: { source: true, esm: true },
});
// A scenario's `given` and `snapshot` are checked when they are loaded, like any other mod or game.
const scenario = schema("scenario");
for (const key of ["given", "snapshot"]) scenario.properties[key] = { title: "a map of sections", type: "object" };
ajv
  .addSchema(schema("game"), "game")
  .addSchema(modSchemaOf(schema("game")), "mod")
  .addSchema(scenario, "scenario");
writeFileSync("src/content/validators.js", standalone(ajv, { game: "game", mod: "mod", scenario: "scenario" }));

const { metafile } = await build({
  entryPoints: { index: "src/index.ts", rulebook: "src/cli/main.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  metafile: true,
  // The first of these skips a look at process.env for every token; the second skips a copy of Buffer.
  alias: { yaml: resolve("node_modules/yaml/browser/index.js"), "csv-parse/browser/esm/sync": "csv-parse/sync" },
  banner: { js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);' },
});

for (const file of readdirSync("dist")) {
  if (file.endsWith(".js") && !metafile.outputs[`dist/${file}`]) rmSync(`dist/${file}`);
}
chmodSync("dist/rulebook.js", 0o755);
