// Builds dist/. It is bundled because importing the libraries file by file takes longer than running a scenario.
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { validatorsCode } from "./validators.js";

writeFileSync("src/content/validators.js", validatorsCode());
// An earlier release left bytecode here, which must not be packed.
rmSync("dist/cli.cache", { force: true });

const common = {
  bundle: true,
  platform: "node",
  target: "node20",
  external: ["tinypool", "@observablehq/plot", "linkedom"],
  // The first of these skips a look at process.env for every token; the second skips a copy of Buffer.
  alias: { yaml: resolve("node_modules/yaml/browser/index.js"), "csv-parse/browser/esm/sync": "csv-parse/sync" },
};

await build({
  ...common,
  entryPoints: { index: "src/index.ts", worker: "src/analysis/simulate/worker.ts" },
  outdir: "dist",
  format: "esm",
});
await build({ bundle: true, platform: "browser", entryPoints: ["src/browser.ts"], outdir: "dist", format: "esm" });
await build({ ...common, entryPoints: ["src/cli/launch.ts"], outfile: "dist/rulebook.cjs" });
chmodSync("dist/rulebook.cjs", 0o755);

await build({
  ...common,
  entryPoints: ["src/cli/main.ts"],
  outfile: "dist/cli.cjs",
  define: { "import.meta.url": "importMetaUrl" },
  banner: { js: 'const importMetaUrl = require("node:url").pathToFileURL(__filename).href;' },
});
