// Builds dist/. The code is bundled, because importing the libraries file by file takes longer than running a scenario.

import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { onFirstUse, onlyCommand, WORKBOOK_READER } from "./lazy.js";
import { bundledPackages, noticesOf } from "./notices.js";
import { buildPage } from "./page.js";
import { VALIDATORS, validatorsCode } from "./validators.js";

const FOR_NODE = {
  bundle: true,
  metafile: true,
  platform: "node",
  target: "node20",
  // `dependencies` are loaded from where npm installs them. Every other package is bundled.
  external: Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies),
  alias: {
    // The YAML parser's build for Node reads process.env for every token, which is slow.
    yaml: resolve("node_modules/yaml/browser/index.js"),
    // The CSV parser's build for browsers has its own copy of Buffer, which Node does not need.
    "csv-parse/browser/esm/sync": "csv-parse/sync",
    // The unzipper's build for Node loads worker_threads, which only its asynchronous half needs.
    fflate: "fflate/browser",
  },
};

// Node prints the whole line of an uncaught error, so lines are kept short.
const MINIFIED = { ...FOR_NODE, minifyWhitespace: true, minifySyntax: true, lineLimit: 200 };

/** The command line reads each of these files only when it first needs it. They are given by name, with their code. */
const CHUNKS = {
  csv: 'export * from "csv-parse/sync";',
  diff: 'export * from "diff";',
  glob: 'module.exports = require("tinyglobby");',
  workbook: `export * from "${WORKBOOK_READER.path}";`,
  ...Object.fromEntries(VALIDATORS.map((name) => [`validate-${name}`, validatorsCode([name])])),
};

/** Maps every name that `module` exports to one `path`. */
async function everyExport(module, path) {
  return Object.fromEntries(Object.keys(await import(module)).map((name) => [name, path]));
}

const LAZY_IMPORTS = [
  onFirstUse(/^csv-parse\/browser\/esm\/sync$/, await everyExport("csv-parse/sync", "./csv.cjs")),
  onFirstUse(WORKBOOK_READER.filter, { openWorkbook: "./workbook.cjs" }),
  onFirstUse(/^diff$/, await everyExport("diff", "./diff.cjs")),
  onFirstUse(/^tinyglobby$/, await everyExport("tinyglobby", "./glob.cjs")),
  onFirstUse(/\/validators\.js$/, Object.fromEntries(VALIDATORS.map((name) => [name, `./validate-${name}.cjs`]))),
  // commander always imports this module, but only `mark` starts a process.
  onFirstUse(/^node:child_process$/, await everyExport("node:child_process", "node:child_process")),
];

function buildCommandLine() {
  const options = {
    ...MINIFIED,
    entryPoints: ["src/cli/start.ts"],
    // CommonJS starts faster than an ES module does, but it has no import.meta.
    define: { "import.meta.url": "importMetaUrl" },
    banner: { js: 'const importMetaUrl = require("node:url").pathToFileURL(__filename).href;' },
  };
  return [
    build({ ...FOR_NODE, entryPoints: ["src/cli/launch.ts"], outfile: "dist/rulebook.cjs" }),
    build({ ...options, plugins: LAZY_IMPORTS, outfile: "dist/cli.cjs" }),
    // The language server is one whole file, because the VS Code extension takes it too.
    build({ ...options, entryPoints: ["src/lsp/main.ts"], outfile: "dist/lsp.cjs" }),
    // `run` gets a smaller bundle with short names. For a readable stack trace, give the same scenario to `test`.
    build({
      ...options,
      plugins: [...LAZY_IMPORTS, onlyCommand("run")],
      minifyIdentifiers: true,
      outfile: "dist/cli-run.cjs",
    }),
    ...Object.entries(CHUNKS).map(([name, contents]) =>
      build({
        ...MINIFIED,
        minifyIdentifiers: true,
        stdin: { contents, resolveDir: "." },
        outfile: `dist/${name}.cjs`,
      }),
    ),
  ];
}

function buildLibrary() {
  const plugins = [onFirstUse(WORKBOOK_READER.filter, { openWorkbook: WORKBOOK_READER.path }, { isBundled: true })];
  const options = { bundle: true, metafile: true, outdir: "dist", format: "esm", plugins };
  return [
    build({ ...FOR_NODE, ...options, entryPoints: { index: "src/index.ts", worker: "src/node/worker.ts" } }),
    build({ ...options, platform: "browser", entryPoints: ["src/browser.ts"] }),
  ];
}

// Files from an earlier build must not end up in the package. dist/types is kept, because prepare.js writes it.
for (const name of existsSync("dist") ? readdirSync("dist") : []) {
  if (name !== "types") rmSync(`dist/${name}`, { recursive: true });
}
writeFileSync("src/engine/content/schema/validators.js", validatorsCode(VALIDATORS));

const [page, ...bundles] = await Promise.all([buildPage(), ...buildLibrary(), ...buildCommandLine()]);
chmodSync("dist/rulebook.cjs", 0o755);
writeFileSync("dist/page.json", JSON.stringify(page.parts));
writeFileSync(
  "dist/THIRD-PARTY-NOTICES.txt",
  noticesOf([...bundledPackages(bundles), ...page.packages], "The files in this folder hold code from these packages."),
);
