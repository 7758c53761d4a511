// The language server, as an editor sees it: from sending a key to being sent its problem.
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startEditor } from "../scripts/lsp-client.js";
import { scratch } from "./measure.js";

const GAME = "content/champions/game.yaml";
const MOD = "content/champions/mods/many.yaml";
const ROWS = Array.from({ length: 3000 }, (_, i) => `    W${i}: { kind: Warrior, fee: 300, weapon: axe }\n`).join("");

/** Opens a file in a copy of Champions. Each call of `slip` makes a mistake and mends it, and gives the time to show it. */
async function editing(file, files, [right, wrong]) {
  const folder = scratch(files);
  for (const part of ["content/champions", "scenarios/champions"])
    cpSync(part, join(folder, part), { recursive: true });
  const text = readFileSync(join(folder, file), "utf8");
  const editor = await startEditor(folder);
  editor.open(file);
  const slip = async (number) => {
    const began = performance.now();
    editor.change(file, text.replace(right, wrong + number));
    await editor.marks(file, 1);
    const taken = performance.now() - began;
    editor.change(file, text);
    await editor.marks(file, 0);
    return taken;
  };
  return { editor, slip };
}

const champions = () => editing(GAME, [], ["c.eligible", "c.eligble"]);
const manyRows = () => editing(MOD, [[MOD, `data:\n  champions:\n${ROWS}`]], ["fee: 300", "fee: x"]);

/** The pauses differ, so that some keys come while the whole game is being checked. */
async function timesOf(what, { editor, slip }) {
  await slip(0);
  const times = [];
  for (let i = 1; i <= 11; i++) {
    await sleep(i * 50);
    times.push(Math.round(await slip(i)));
  }
  editor.server.kill();
  times.sort((a, b) => a - b);
  return { what, "median, ms": times[5], "slowest, ms": times[10] };
}

export async function keys() {
  return [await timesOf("Champions", await champions()), await timesOf("3,000 rows", await manyRows())];
}

export async function edits() {
  const { editor, slip } = await champions();
  const rows = [];
  for (let done = 2; done <= 1000; done += 2) {
    await slip(done);
    if (done % 20 === 0) await editor.ask("completion", GAME, { position: { line: 14, character: 20 } });
    if (done % 200 > 0) continue;
    const { stdout } = spawnSync("ps", ["-o", "rss=", "-p", editor.server.pid]);
    rows.push({ edits: done, MB: Math.round(Number(stdout) / 1024) });
  }
  editor.server.kill();
  return rows;
}
