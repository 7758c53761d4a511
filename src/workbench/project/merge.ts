/** A three-way merge of a user's earlier edits into another version of the project's files. */
import { diff3Merge, diffComm, diffIndices } from "node-diff3";
import { inStyleOf, normalizeText } from "../../engine/project/text-style.js";
import type { FileChanges } from "./changes.js";
import type { ProjectFiles } from "./project.js";
import { textHash } from "./text-hash.js";

/**
 * The files that some edits began with, as the hashes of each file's lines under the hash of its path. A merge only
 * asks which lines are the same, so a zip can hold this without holding any text that its author has deleted.
 */
export type Fingerprint = Readonly<Record<string, string>>;

/** A file in which both sides changed the same lines, as it is with each side's. A text of null is a deleted file. */
export interface Conflict {
  readonly path: string;
  readonly earlier: string | null;
  readonly current: string | null;
}

/** Either lines that the two sides agree on, or the lines of each where they do not. */
type Region = string[] | { readonly earlier: string[]; readonly current: string[] };

export type Choice = "earlier" | "current" | "both";

function linesOf(text: string | null): string[] {
  return text === null ? [] : normalizeText(text).split("\n");
}

function hashesOf(text: string | null): string | undefined {
  return text === null ? undefined : linesOf(text).map(textHash).join(" ");
}

export function fingerprintOf(files: Iterable<readonly [path: string, text: string]>): Fingerprint {
  return Object.fromEntries([...files].map(([path, text]) => [textHash(path), hashesOf(text) ?? ""]));
}

/** Whether at least half of the different lines of one set of files are in the other too. */
export function isMostlyIn(some: Fingerprint, others: Fingerprint): boolean {
  const [lines, known] = [some, others].map((files) => new Set(Object.values(files).join(" ").split(" ")));
  return [...lines].filter((line) => known.has(line)).length >= lines.size / 2;
}

/** To diff3, changes to neighbouring lines are a conflict too. Rows of a table are often such, so those are merged. */
function mergeNeighbours(base: string[], earlier: string[], current: string[]): Region[] {
  const isInPlace = (lines: string[]): boolean =>
    lines.length === base.length && lines.every((line, i) => line === base[i] || !base.includes(line));
  if (base.length > 1 && isInPlace(earlier) && isInPlace(current))
    return base.flatMap((line, i) => mergeLines([line], [earlier[i]], [current[i]]));
  const changes = [earlier, current]
    .flatMap((lines) => diffIndices(base, lines))
    .map(({ buffer1: [from, length], buffer2Content: lines }) => ({ from, to: from + length, lines }))
    .sort((a, b) => a.from - b.from || a.to - b.to);
  const overlap = changes.slice(1).some(({ from, to }, i) => from < changes[i].to || to === changes[i].from);
  if (overlap) return [{ earlier, current }];
  return [changes.reduceRight((all, { from, to, lines }) => [...all.slice(0, from), ...lines, ...all.slice(to)], base)];
}

function mergeLines(base: string[], earlier: string[], current: string[]): Region[] {
  return diff3Merge(earlier, base, current).flatMap(({ ok, conflict }) =>
    conflict ? mergeNeighbours(conflict.o, conflict.a, conflict.b) : [ok],
  );
}

/** The places where the two texts of a conflict differ, among the lines that they share. */
export function regionsOf({ earlier, current }: Conflict): Region[] {
  const parts = diffComm(linesOf(earlier), linesOf(current));
  return parts.map((part) => part.common ?? { earlier: part.buffer1, current: part.buffer2 });
}

/** `choose` is asked for each region that is in dispute, by its index. The text is saved in the style of `model`. */
function textOf(regions: readonly Region[], choose: (index: number) => Choice, model: string): string {
  const lines = regions.flatMap((region, index) => {
    if (Array.isArray(region)) return region;
    const choice = choose(index);
    return choice === "both" ? [...region.current, ...region.earlier] : region[choice];
  });
  return inStyleOf(model, lines.join("\n"));
}

/**
 * Merges one file, and gives two results. Where lines conflict, `earlier` has that side's lines, and `current` has the
 * other's.
 */
function mergeFile(base: string | undefined, sides: Conflict): Conflict {
  const { path, earlier, current } = sides;
  const [ofEarlier, ofCurrent] = [earlier, current].map(hashesOf);
  if (ofEarlier === base || ofEarlier === ofCurrent) return { path, earlier: current, current };
  if (ofCurrent === base) return { path, earlier, current: earlier };
  if (base === undefined || earlier === null || current === null) return sides;
  const [earlierLines, currentLines] = [earlier, current].map(linesOf);
  const known = new Map([...earlierLines, ...currentLines].map((line) => [textHash(line), line]));
  // A line that neither side has kept only needs to differ from every other, and no real line holds a line break.
  const baseLines = base.split(" ").map((hash) => known.get(hash) ?? `\n${hash}`);
  const regions = mergeLines(baseLines, earlierLines, currentLines);
  return {
    path,
    earlier: textOf(regions, () => "earlier", current),
    current: textOf(regions, () => "current", current),
  };
}

/**
 * The changes that bring `earlier` into `current`. Where both changed a line, they keep the earlier one, and the
 * conflict has the other. With an empty `base`, every difference between two files of one name is a conflict.
 */
export function mergeFiles(
  base: Fingerprint,
  earlier: ProjectFiles,
  current: ProjectFiles,
): { changes: FileChanges; conflicts: Conflict[] } {
  const merged = [...new Set([...current.keys(), ...earlier.keys()])].map((path) =>
    mergeFile(base[textHash(path)], { path, earlier: earlier.get(path) ?? null, current: current.get(path) ?? null }),
  );
  return {
    changes: merged.flatMap(({ path, earlier: text }) => (text === (current.get(path) ?? null) ? [] : [[path, text]])),
    conflicts: merged.filter((file) => file.earlier !== file.current),
  };
}

/** A file's `text` after a choice for each region of its conflict. Any edits since the merge stay. */
export function resolve(conflict: Conflict, choose: (index: number) => Choice, text: string | null): string | null {
  const { path, earlier, current } = conflict;
  const isWhole = earlier === null || current === null;
  const ofWhole = choose(0) === "current" ? current : earlier;
  const chosen = isWhole ? ofWhole : textOf(regionsOf(conflict), choose, current);
  return mergeFile(hashesOf(earlier), { path, earlier: chosen, current: text }).earlier;
}
