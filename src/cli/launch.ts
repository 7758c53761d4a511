#!/usr/bin/env node
/**
 * Starts the bundled command line from V8's cached bytecode, which halves the time that a short command takes.
 * The build makes the cache. Another version of Node passes it over, and compiles as usual.
 */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";

const filename = join(__dirname, "cli.cjs");
const cache = join(__dirname, "cli.cache");
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });

if (process.env.RULEBOOK_WRITE_CACHE) process.on("exit", () => writeFileSync(cache, script.createCachedData()));
script.runInThisContext()(require, (name: string) => import(name), pathToFileURL(filename).href);
