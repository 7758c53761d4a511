// npm runs this in a fresh clone, before packing, and when installing from a git URL.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });

// For a global install from a git URL, npm leaves out the tools that build the package.
if (!existsSync("node_modules/esbuild")) run("npm ci --global=false --prefix . --include=dev --ignore-scripts");
run("node scripts/build.js");
run("node node_modules/typescript/bin/tsc -p tsconfig.json");
