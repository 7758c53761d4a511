// Builds dist/. It is bundled because importing the libraries file by file takes longer than running a scenario.
import { execFileSync } from "node:child_process";
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { validatorsCode } from "./validators.js";

writeFileSync("src/content/validators.js", validatorsCode());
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
await build({ ...common, entryPoints: ["src/cli/launch.ts"], outfile: "dist/rulebook.cjs" });
chmodSync("dist/rulebook.cjs", 0o755);

// launch.ts calls this function. A cached script cannot import, so it is handed the means to.
const cli = await build({
  ...common,
  entryPoints: ["src/cli/main.ts"],
  write: false,
  define: { "import.meta.url": "importMetaUrl" },
});
const body = cli.outputFiles[0].text.replace(/\bimport\("/g, 'importModule("');
writeFileSync("dist/cli.cjs", `(function (require, importModule, importMetaUrl) {${body}})`);

// The cache holds the functions that this run calls. Its result is for the tests to judge, not the build.
try {
  const env = { ...process.env, RULEBOOK_WRITE_CACHE: "1" };
  execFileSync(process.execPath, ["dist/rulebook.cjs", "run", "scenarios/champions/rise-and-fall.yaml"], {
    env,
    stdio: "ignore",
  });
} catch (error) {
  if (!error.status) throw error;
}
