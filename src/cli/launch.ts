#!/usr/bin/env node
/**
 * The `rulebook` command, which loads the bundled command line and starts it. It turns on Node's compile cache, in the
 * versions that have one. We keep no bytecode cache of our own, because V8 accepts bytecode from a different build of
 * the same version, and then crashes on it.
 */
import nodeModule from "node:module";

(nodeModule as { enableCompileCache?(): void }).enableCompileCache?.();
const load = nodeModule.createRequire(__filename);
// `run` has a bundle without the other commands, because reading code takes much of its time.
const isRun = process.argv[2] === "run";
load(isRun ? "./cli-run.cjs" : "./cli.cjs").start();

// Node 20 starts to optimise the YAML lexer just as a short run finishes with it, which wastes a fifth of the run. This
// flag makes it wait longer, as later versions do. We set it last, because Node's own modules load slowly once any flag
// has changed.
if (isRun && process.versions.node.startsWith("20.")) load("node:v8").setFlagsFromString("--interrupt-budget=2000000");
