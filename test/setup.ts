import { rmSync } from "node:fs";
import fc from "fast-check";
import { afterAll } from "vitest";
import { madeFolders } from "./helpers.js";

fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 2007) });

afterAll(() => {
  for (const folder of madeFolders.splice(0)) rmSync(folder, { recursive: true, force: true });
});
