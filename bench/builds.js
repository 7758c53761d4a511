// The two builds that are measured side by side: this one, and the last release.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

const RELEASED_COMMIT = "7bf5a39";

export const OURS = resolve(".");

/** It is built once, where neither git nor the tests look. RULEBOOK_RELEASED may name the folder of a ready build. */
function released() {
  const ready = process.env.RULEBOOK_RELEASED;
  if (ready) {
    if (existsSync(join(ready, "dist/rulebook.cjs"))) return resolve(ready);
    throw new Error(`RULEBOOK_RELEASED names ${ready}, which has no dist/rulebook.cjs.`);
  }
  const folder = resolve(`node_modules/.cache/rulebook-${RELEASED_COMMIT}`);
  const finished = join(folder, "finished");
  if (existsSync(finished)) return folder;
  console.error(`Building ${RELEASED_COMMIT} in ${folder}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  execFileSync("git", ["archive", "--output", join(folder, "source.tar"), RELEASED_COMMIT]);
  for (const command of ["tar -xf source.tar", "npm ci --include=dev --ignore-scripts", "node scripts/build.js"])
    execSync(command, { cwd: folder, stdio: ["ignore", 2, 2] });
  writeFileSync(finished, "");
  return folder;
}

/** Their folders: ours, then the release's. */
export const bothBuilds = () => [OURS, released()];
