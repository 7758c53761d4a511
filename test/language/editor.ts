import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { completionsAt, highlightsOf, nameAt } from "../../src/language/assist.js";
import { memoryFiles } from "../../src/tools/common/memory-files.js";

export const CONTENT = Object.fromEntries(
  readdirSync("content", { recursive: true })
    .filter((name) => /\.(yaml|csv)$/.test(name))
    .map((name) => [`content/${name.replaceAll("\\", "/")}`, readFileSync(join("content", name), "utf8")]),
);

export const GAME = "content/champions";
export const MOD = `${GAME}/mods/new.yaml`;
export const SCENARIO = "scenarios/new.yaml";

export function requestFor(file, files = {}, mods = []) {
  return { reader: memoryFiles({ ...CONTENT, ...files }).reader, game: GAME, mods, file };
}

/** A file with a `¦` for the cursor. */
export function editing(marked, { file = MOD, files = {}, mods = [] } = {}) {
  const text = marked.replace("¦", "");
  const offset = marked.indexOf("¦");
  const request = requestFor(file, { ...files, [file]: text }, mods);
  const texts = { ...CONTENT, ...files, [file]: text };
  return {
    completions: () => completionsAt(request, offset),
    labels: () => completionsAt(request, offset)?.offers.map(({ label }) => label) ?? [],
    typed: () => text.slice(completionsAt(request, offset).from, offset),
    colours: () => highlightsOf(request).map(({ from, to, kind }) => `${kind} ${text.slice(from, to)}`),
    name() {
      const info = nameAt(request, offset);
      const at = info?.definition;
      const line = at && texts[at.file].slice(0, at.from).split("\n").length;
      const defined = at && `${at.file.split("/").at(-1)}:${line} ${texts[at.file].slice(at.from, at.to)}`;
      return info && { ...info, written: text.slice(info.from, info.to), defined };
    },
  };
}

/** One of the game's own files, with a piece of it replaced. */
export function changing(name, old, marked, options = {}) {
  const file = `${GAME}/${name}.yaml`;
  if (!CONTENT[file].includes(old)) throw new Error(`${file} has no ${old}`);
  return editing(CONTENT[file].replace(old, marked), { ...options, file });
}
