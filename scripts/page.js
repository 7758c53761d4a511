// Builds the parts of the workbench's page, which `rulebook workbench` puts together with a project's files.
import { createHash } from "node:crypto";
import { basename } from "node:path";
import { build, transform } from "esbuild";
import { onFirstUse, WORKBOOK_READER } from "./lazy.js";
import { bundledPackages, noticesOf } from "./notices.js";

const ENTRIES = { style: "style/page.css", player: "player.tsx", workbench: "workbench.tsx" };
const WORKERS = { playWorker: "src/workbench/worker/play-main.ts", worker: "src/workbench/worker/main.ts" };

const OUTPUT = { minify: true, legalComments: "none", target: ["chrome117", "firefox121", "safari17"] };
const BUNDLE = { ...OUTPUT, bundle: true, metafile: true, write: false };
// The page's files are all text, so its loader meets no workbook. Only the workbench's own script opens them.
const NO_WORKBOOKS = [onFirstUse(WORKBOOK_READER.filter, {})];

/**
 * A workbench holds both workers, so the code that they share is a part of its own, `engine`. A worker that is made
 * from a text cannot import, so the parts become plain scripts, and each worker's `require` gives what `engine` exports.
 */
async function buildWorkers() {
  const split = { entryPoints: WORKERS, splitting: true, format: "esm", outdir: "page", chunkNames: "engine" };
  const result = await build({ ...BUNDLE, ...split, plugins: NO_WORKBOOKS });
  const script = async (name, options) => {
    const { text } = result.outputFiles.find(({ path }) => basename(path) === `${name}.js`);
    return (await transform(text, { ...OUTPUT, ...options })).code;
  };
  const texts = [["engine", await script("engine", { format: "iife", globalName: "engine" })]];
  for (const name of Object.keys(WORKERS))
    texts.push([name, `((require) => {${await script(name, { format: "cjs" })}})(() => ({ ...engine }));`]);
  return { result, texts };
}

/** Refuses a text that would end the HTML element which holds it, or make the browser miss that element's end. */
function checkedForHtml(name, text) {
  const [hazard] =
    /<\/(script|style)|<!--|[\0\r]/i.exec(name === "style" ? text : text.replaceAll("</style", "")) ?? [];
  if (hazard) throw new Error(`The page's ${name} holds ${JSON.stringify(hazard)}, which HTML would misread.`);
  return text;
}

/** Gives the parts of the page, and the folders of the packages that are bundled in them. */
export async function buildPage() {
  const [workers, ...results] = await Promise.all([
    buildWorkers(),
    ...Object.values(ENTRIES).map((entry) =>
      build({
        ...BUNDLE,
        entryPoints: [`src/workbench/${entry}`],
        plugins: entry === ENTRIES.workbench ? [] : NO_WORKBOOKS,
      }),
    ),
  ]);
  // Ajv is not imported, but it wrote the validators.
  const packages = [...bundledPackages([workers.result, ...results]), "node_modules/ajv"];
  // The XML parser has a string that opens a comment, which HTML must not see.
  const escaped = ({ outputFiles }) => outputFiles[0].text.replaceAll('"<!--', '"\\x3c!--');
  const texts = [...workers.texts, ...Object.keys(ENTRIES).map((name, i) => [name, escaped(results[i])])];
  const licences = noticesOf(packages, "This page holds code from these packages.").replaceAll("\r", "");
  const parts = Object.fromEntries(
    [...texts, ["licences", licences]].map(([name, text]) => [name, checkedForHtml(name, text)]),
  );
  const hashes = [parts.player, parts.workbench].map(
    (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`,
  );
  // The policy allows 'unsafe-eval' because the worker inherits it, and the worker compiles each game to JavaScript.
  const policy = `default-src 'none'; script-src ${hashes.join(" ")} 'unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`;
  return { parts: { policy, ...parts }, packages };
}
