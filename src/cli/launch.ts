#!/usr/bin/env node
/**
 * Starts the bundled command line. Node's own compile cache is used where there is one, as Node keys it by its exact
 * build. We keep no bytecode ourselves: V8 accepts that of another build of one version, and then crashes on it.
 */
import nodeModule from "node:module";

(nodeModule as { enableCompileCache?(): void }).enableCompileCache?.();
const load = nodeModule.createRequire(__filename);
// `run` has a bundle without the other commands, as much of its time goes on reading code.
const isRun = process.argv[2] === "run";
load(isRun ? "./cli-run.cjs" : "./cli.cjs").start();

// Node 20 starts optimising the YAML lexer just as a short run is done with it, which wastes a fifth of the run. Later
// versions wait longer, and have no such flag. It is set last, as Node's own modules load slowly after any change of flag.
if (isRun && process.versions.node.startsWith("20.")) load("node:v8").setFlagsFromString("--interrupt-budget=2000000");
