#!/usr/bin/env node
/**
 * Starts the bundled command line. Node's own compile cache is used where there is one, as Node keys it by its exact
 * build. We keep no bytecode ourselves: V8 accepts that of another build of one version, and then crashes on it.
 */
import nodeModule from "node:module";

(nodeModule as { enableCompileCache?(): void }).enableCompileCache?.();
nodeModule.createRequire(__filename)("./cli.cjs");
