import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

const BIN = "dist/rulebook.cjs";

/** Runs Node in a new process, and gives its time in seconds and what it printed. */
export function node(args, options = {}) {
  const began = performance.now();
  const env = { ...process.env, NODE_ENV: "production" };
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    encoding: "utf8",
    maxBuffer: 1 << 28,
    env,
    ...options,
  });
  if (status !== 0) throw new Error(`node ${args.join(" ")} failed:\n${stdout}${stderr}`);
  return { seconds: (performance.now() - began) / 1000, stdout, stderr };
}

export const rulebook = (args) => node([BIN, ...args]);

/** Like `rulebook`, with the peak of resident memory in MB. */
export function withMemory(args) {
  const result = node(["--require", resolve("bench/peak.cjs"), BIN, ...args]);
  return { ...result, megabytes: Math.round(Number(/(\d+)\n$/.exec(result.stderr)[1]) / 1024) };
}

/** BENCH_ROUNDS=1 gives a quick, rough run. */
const MOST_ROUNDS = Number(process.env.BENCH_ROUNDS) || Infinity;

export const roundsOf = (wanted) => Math.min(wanted, MOST_ROUNDS);

/** Takes turns at some measurements, so that a slow spell falls on all alike, and gives the median of each. */
export function medians(wanted, ...measures) {
  const rounds = roundsOf(wanted);
  const taken = Array.from({ length: rounds }, () => measures.map((measure) => measure()));
  return measures.map((_, i) => taken.map((round) => round[i]).sort((a, b) => a - b)[rounds >> 1]);
}

export const rounded = (value) => Number(value.toPrecision(3));

const folders = [];
process.on("exit", () => {
  for (const folder of folders) rmSync(folder, { recursive: true });
});

export function scratch(files) {
  const folder = mkdtempSync(join(tmpdir(), "rulebook-bench-"));
  folders.push(folder);
  for (const [name, text] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}
