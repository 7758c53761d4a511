/**
 * Compiles src/ into .compiled/ before the tests start, and vitest.config.js sends the tests' imports there. Left to
 * itself, Vitest turns each use of an imported name into a call to a getter, which halves the speed of the engine.
 */
import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { globSync } from "tinyglobby";

export default async function compileSource() {
  rmSync(".compiled", { recursive: true, force: true });
  await build({
    entryPoints: globSync("src/**/*.{ts,tsx}", { ignore: ["**/*.d.ts"] }),
    outbase: "src",
    outdir: ".compiled",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    packages: "external",
    // The package is built with this copy of the YAML parser too.
    alias: { yaml: resolve("node_modules/yaml/browser/index.js") },
    sourcemap: true,
  });
}
