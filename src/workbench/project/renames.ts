/**
 * Finds the files that one side of a merge has renamed, so that the other side's edits follow them. As in Git, a file
 * counts as renamed if it is gone and a new file has most of its lines.
 */
import { changesBetween, withChanges } from "./changes.js";
import { type Fingerprint, fingerprintOf, mergeFiles } from "./merge.js";
import type { ProjectFiles } from "./project.js";
import { textHash } from "./text-hash.js";

/** Each file's new path, by its old one. */
type Renames = Map<string, string>;

const BLANK_LINE = textHash("");

function lineHashesOf(fingerprint: Fingerprint, path: string): Set<string> {
  return new Set(fingerprint[textHash(path)].split(" ").filter((line) => line !== BLANK_LINE));
}

function shareInCommon(a: Set<string>, b: Set<string>): number {
  return [...a].filter((line) => b.has(line)).length / Math.max(a.size, b.size, 1);
}

/** The base holds only the hashes of its paths, so the old paths are looked for in the `other` side. */
function renamesIn(side: ProjectFiles, base: Fingerprint, other: ProjectFiles): Renames {
  const gone = [...other.keys()].filter((path) => textHash(path) in base && !side.has(path));
  const added = [...side].filter(([path]) => !(textHash(path) in base) && !other.has(path));
  const unclaimed = new Map(added.map((file) => [file[0], lineHashesOf(fingerprintOf([file]), file[0])]));
  const renames: Renames = new Map();
  for (const from of gone) {
    const lines = lineHashesOf(base, from);
    const scored = [...unclaimed].map(([to, newLines]) => ({ to, share: shareInCommon(lines, newLines) }));
    const [best] = scored.filter(({ share }) => share > 0.5).sort((a, b) => b.share - a.share);
    if (!best) continue;
    renames.set(from, best.to);
    unclaimed.delete(best.to);
  }
  return new Map([...renames, ...movesWithGames(renames, other)]);
}

/** When `content/a/game.yaml` moves to `content/b`, so does a file that the other side has added to `content/a`. */
function movesWithGames(renames: Renames, other: ProjectFiles): Renames {
  const moves: Renames = new Map();
  for (const pair of renames) {
    const [from, to] = pair.map((path) => /^(.+\/)game\.yaml$/.exec(path)?.[1]);
    if (from === undefined || to === undefined) continue;
    for (const path of other.keys()) {
      const moved = to + path.slice(from.length);
      if (path.startsWith(from) && !renames.has(path) && !other.has(moved)) moves.set(path, moved);
    }
  }
  return moves;
}

/** Like `mergeFiles`. A file that either side has renamed is merged under its new name. */
export function mergeAcrossRenames(
  base: Fingerprint,
  earlier: ProjectFiles,
  current: ProjectFiles,
): ReturnType<typeof mergeFiles> {
  const [byEarlier, byCurrent] = [renamesIn(earlier, base, current), renamesIn(current, base, earlier)];
  const renamed = (files: ProjectFiles, renames: Renames): ProjectFiles =>
    new Map([...files].map(([path, text]) => [renames.get(path) ?? path, text]));
  const renamedBase = { ...base };
  for (const [from, to] of [...byEarlier, ...byCurrent]) renamedBase[textHash(to)] = base[textHash(from)];
  const renamedCurrent = renamed(current, byEarlier);
  const { changes, conflicts } = mergeFiles(renamedBase, renamed(earlier, byCurrent), renamedCurrent);
  return { changes: changesBetween(current, withChanges(renamedCurrent, changes)), conflicts };
}
