import { onTestFinished } from "vitest";
import { disk } from "../../../src/node/disk.js";
import { packProject } from "../../../src/workbench/project/pack.js";
import { packForPlay } from "../../../src/workbench/project/pack-for-play.js";
import { folderWith, HEAD } from "../../helpers.js";

export const GAME = `${HEAD}state: { gold: 1 }\nactions:\n  dig: { do: [gold += 1], say: "Gold: {gold}." }\n`;

/** A game whose table is in a file. */
export const withTable = (path) =>
  `${GAME}kinds:\n  Gem: { table: gems, fields: { worth: int } }\ndata:\n  gems: ${path}\n`;
export const TABLE = "name,worth\nruby,3\n";

export const scenario = (head, gold = 2) => `${head}\ntranscript: false\nsteps: [dig, { expect: gold == ${gold} }]\n`;

export const mapOf = (files) => new Map(Object.entries(files));

/** Packs with a folder as the working one. The result also has the keys of its `project`, with the files as a map. */
export async function packIn(folder, named = [], { mods = [], playOnly = false } = {}) {
  const before = process.cwd();
  onTestFinished(() => process.chdir(before));
  process.chdir(folder);
  const packing = playOnly ? packForPlay(disk, named, { mods, settings: [] }) : packProject(disk, named, mods);
  const packed = await packing.finally(() => process.chdir(before));
  return { ...packed, ...packed.project, files: new Map(packed.project.files) };
}

export const pack = (files, named = [], options = {}) => packIn(folderWith(files), named, options);
