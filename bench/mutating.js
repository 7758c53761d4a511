import assert from "node:assert/strict";
import { rounded, scratch, withMemory } from "./measure.js";

export function mutate() {
  const empty = scratch([]);
  const jobs = [
    ["Check Champions and its mods", []],
    ["Write their suite from nothing", ["--scenarios", empty, "--write", empty]],
  ];
  return jobs.map(([job, flags]) => {
    const { stdout, seconds, megabytes } = withMemory(["mutate", "champions", "--json", ...flags]);
    const { ok, total, caught, written } = JSON.parse(stdout);
    assert.ok(ok, "a survivor shows a difference");
    return { job, changes: total, caught, scenarios: written.length / 2, seconds: rounded(seconds), MB: megabytes };
  });
}
