/**
 * Improves the errors of a mod that builds on another but has no `requires`. The game is loaded again with each likely
 * mod ahead of it, and one that mends the error is named in the hint.
 */

import type { Problem, ProblemCode } from "../problems/problem.js";
import { ContentError, problemsOfLoad } from "../problems/problems.js";
import { fileName, fold, quote, wordsIn } from "../problems/words.js";
import { quoteIfNeeded } from "../problems/yaml-quoting.js";
import { baseName, isYaml, peekAt, yamlFilesIn } from "../project/files.js";
import { lookForMod } from "../project/find.js";
import { modsOf } from "../project/kinds.js";
import type { Reader } from "../project/reader.js";
import type { LoadRequest } from "./load.js";
import type { Mod } from "./mod-order.js";
import { splitSheetName } from "./workbook/names.js";

/** The codes of the errors that a missing mod could cause. */
const MISSING_CODES: ReadonlySet<ProblemCode> = new Set<ProblemCode>([
  "unknown-name",
  "unknown-key",
  "missing-key",
  "bad-value",
  "bad-definition",
  "number-gap",
  "nothing-to-remove",
  "misspelt-name",
]);
const MOST_CANDIDATES = 12;

function fileOf(mod: Mod): string {
  return typeof mod === "string" ? mod : mod.source.file;
}

/** The mods that could have what is missing. Those that mention it come first, and then those that may bring rows. */
function candidates(
  reader: Reader,
  game: string,
  mods: readonly Mod[],
  index: number,
  lacks: readonly Problem[],
): string[] {
  const mod = mods[index];
  const beside = typeof mod === "string" ? yamlFilesIn(reader, reader.resolve(mod, "..")) : [];
  const later = mods.slice(index + 1).filter((one) => typeof one === "string");
  const others = [...new Set([...later, ...modsOf(reader, game), ...beside])]
    .filter((path) => !mods.slice(0, index + 1).includes(path))
    .map((path) => ({ path, text: fold(peekAt(reader, path)) }));
  const words = lacks.flatMap(({ excerpt }) => wordsIn(fold(excerpt[1])));
  const hasGap = lacks.some(({ code }) => code === "number-gap");
  const mentioning = others.filter(({ text }) => words.some((word) => text.includes(word)));
  const withRows = others.filter(({ text }) => (hasGap ? /data/ : /\.(csv|tsv|txt|xls[xm])\b/).test(text));
  return [...new Set([...mentioning, ...withRows])].slice(0, MOST_CANDIDATES).map(({ path }) => path);
}

function requiresAdvice(reader: Reader, game: string, needed: string, file: string): string {
  const from = reader.resolve(file, "..");
  const named = lookForMod(reader, baseName(needed), game, from);
  const byName = named ? named === needed : reader.resolve(needed, "..") === from;
  const name = quoteIfNeeded(byName ? baseName(needed) : reader.relative(from, needed));
  return `The mod ${quote(baseName(needed))} has what is missing. To build on it, add 'requires: [${name}]' to ${fileName(file)}.`;
}

/**
 * Calls `load`. If that throws a ContentError, each error that another mod would mend gets a hint that names the mod.
 */
export function namingNeededMods<T extends { readonly warnings: readonly Problem[] }>(
  reader: Reader,
  request: LoadRequest,
  load: (request: LoadRequest) => T,
): T {
  try {
    return load(request);
  } catch (error) {
    const { game, mods } = request;
    if (!(error instanceof ContentError) || typeof game !== "string" || mods.length === 0) throw error;
    const files = new Set(error.problems.map(({ file }) => file));
    const hints = new Map<Problem, string>();
    for (const [index, mod] of mods.entries()) {
      const text = typeof mod === "string" ? peekAt(reader, mod) : mod.source.text;
      const isOwn = (file: string): boolean =>
        file === fileOf(mod) || (!isYaml(file) && text.includes(fileName(splitSheetName(file).file)));
      const lacks = error.problems.filter(
        ({ severity, code, file }) => severity === "error" && MISSING_CODES.has(code) && isOwn(file),
      );
      for (const needed of lacks.length > 0 ? candidates(reader, game, mods, index, lacks) : []) {
        const ahead = [...mods.slice(0, index), needed, ...mods.slice(index).filter((one) => one !== needed)];
        const left = problemsOfLoad(() => load({ ...request, mods: ahead })).filter(
          ({ severity }) => severity === "error",
        );
        // A mod that brings errors of its own may only have hidden these.
        if (left.some(({ file }) => !files.has(file))) continue;
        for (const lack of lacks.filter((one) => !hints.has(one))) {
          const stays = left.some(
            ({ file, line, column }) => file === lack.file && line === lack.line && column === lack.column,
          );
          if (!stays) hints.set(lack, requiresAdvice(reader, game, needed, fileOf(mod)));
        }
        if (lacks.every((lack) => hints.has(lack))) break;
      }
    }
    if (hints.size === 0) throw error;
    throw new ContentError(
      error.problems.map((one) => {
        // The name is right as it stands, so the fix that changes it to a similar one is dropped.
        const { fix: _, ...rest } = one;
        return hints.has(one) ? { ...rest, hint: [one.hint, hints.get(one)].filter(Boolean).join("\n") } : one;
      }),
    );
  }
}
