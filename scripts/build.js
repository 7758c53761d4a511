// Builds dist/. It is bundled because importing the libraries file by file takes longer than running a scenario.

import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { onFirstUse, onlyCommand } from "./lazy.js";
import { bundledPackages, noticesOf } from "./notices.js";
import { buildPage } from "./page.js";
import { quickValidatorCode, VALIDATORS, validatorsCode } from "./validators.js";

// What an earlier build left must not be packed. The types are made by another step.
for (const name of existsSync("dist") ? readdirSync("dist") : []) {
  if (name !== "types") rmSync(`dist/${name}`, { recursive: true });
}
writeFileSync("src/engine/content/schema/validators.js", validatorsCode(VALIDATORS));

const common = {
  bundle: true,
  metafile: true,
  platform: "node",
  target: "node20",
  // `dependencies` are loaded from where npm installs them. Every other package is bundled.
  external: Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies),
  // The first of these skips a look at process.env for every token; the second skips a copy of Buffer.
  alias: { yaml: resolve("node_modules/yaml/browser/index.js"), "csv-parse/browser/esm/sync": "csv-parse/sync" },
};

// Node prints the line of an uncaught error, so lines are kept short.
const compact = { ...common, minifyWhitespace: true, minifySyntax: true, lineLimit: 200 };

const chunk = (name, contents) =>
  build({
    ...compact,
    minifyIdentifiers: true,
    external: ["./errors-*"],
    stdin: { contents, resolveDir: "." },
    outfile: `dist/${name}.cjs`,
  });
const allFrom = async (module, path) =>
  Object.fromEntries(Object.keys(await import(module)).map((name) => [name, path]));

const lazy = [
  onFirstUse(/^csv-parse\/browser\/esm\/sync$/, await allFrom("csv-parse/sync", "./csv.cjs")),
  onFirstUse(/^diff$/, await allFrom("diff", "./diff.cjs")),
  onFirstUse(/^tinyglobby$/, await allFrom("tinyglobby", "./glob.cjs")),
  onFirstUse(/\/validators\.js$/, Object.fromEntries(VALIDATORS.map((name) => [name, `./validate-${name}.cjs`]))),
  // commander imports this for a sort of subcommand that we do not have.
  onFirstUse(/^node:child_process$/, await allFrom("node:child_process", "node:child_process")),
];

const commandLine = (name, { plugins = [], minifyIdentifiers = false } = {}) =>
  build({
    ...compact,
    minifyIdentifiers,
    entryPoints: ["src/cli/start.ts"],
    outfile: `dist/${name}.cjs`,
    plugins: [...lazy, ...plugins],
    define: { "import.meta.url": "importMetaUrl" },
    banner: { js: 'const importMetaUrl = require("node:url").pathToFileURL(__filename).href;' },
  });

const page = buildPage();
const results = await Promise.all([
  build({
    ...common,
    entryPoints: { index: "src/index.ts", worker: "src/node/worker.ts" },
    outdir: "dist",
    format: "esm",
  }),
  build({ ...common, entryPoints: ["src/cli/launch.ts"], outfile: "dist/rulebook.cjs" }),
  build({
    bundle: true,
    metafile: true,
    platform: "browser",
    entryPoints: ["src/browser.ts"],
    outdir: "dist",
    format: "esm",
  }),
  commandLine("cli"),
  // Only here is the time worth more than names in a stack trace, which `test` gives for the same scenario.
  commandLine("cli-run", { plugins: [onlyCommand("run")], minifyIdentifiers: true }),
  chunk("csv", 'export * from "csv-parse/sync";'),
  chunk("diff", 'export * from "diff";'),
  chunk("glob", 'module.exports = require("tinyglobby");'),
  ...VALIDATORS.flatMap((name) => [
    chunk(`validate-${name}`, quickValidatorCode(name, `./errors-${name}.cjs`)),
    chunk(`errors-${name}`, validatorsCode([name])),
  ]),
]);
chmodSync("dist/rulebook.cjs", 0o755);

const { parts, packages } = await page;
writeFileSync("dist/page.json", JSON.stringify(parts));

const notices = noticesOf(
  [...bundledPackages(results), ...packages],
  "The files in this folder hold code from these packages.",
);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices);
