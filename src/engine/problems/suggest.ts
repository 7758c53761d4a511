/** Spelling suggestions for a name that is not known. */
import leven from "leven";
import { fold, quote, series } from "./words.js";

/** The edit distance between two folded names. Swapping two neighbouring letters counts as one edit. */
function distance(a: string, b: string, most: number): number {
  const edits = leven(a, b, { maxDistance: most + 2 });
  if (edits !== 2 || a.length !== b.length) return edits;
  let i = 0;
  while (a[i] === b[i]) i++;
  return a[i] === b[i + 1] && a[i + 1] === b[i] && a.slice(i + 2) === b.slice(i + 2) ? 1 : 2;
}

/** The candidate of which `name` is most likely a typo. By default, about one edit in three letters is allowed. */
export function nearest(name: string, candidates: Iterable<string>, most?: number): string | undefined {
  if (name.length > 200) return undefined;
  const wanted = fold(name);
  let limit = most ?? Math.min(Math.max(1, Math.round(wanted.length / 3)), wanted.length - 1, 3);
  let best: string | undefined;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - wanted.length) > limit) continue;
    const edits = distance(wanted, fold(candidate), limit);
    if (edits > limit) continue;
    best = candidate;
    limit = edits - 1;
    if (limit < 0) break;
  }
  return best;
}

/** The nearest candidate, or else the only one that starts with the name. */
export function likeliest(name: string, candidates: readonly string[]): string | undefined {
  const longer = new Set(name.length > 1 ? candidates.filter((word) => fold(word).startsWith(fold(name))) : []);
  return nearest(name, candidates) ?? (longer.size === 1 ? [...longer][0] : undefined);
}

/** A hint lists the candidates only if there are no more than this. */
const LISTED = 14;

/** The hint for an unknown name, and the name that was probably meant. */
export interface Suggestion {
  readonly words: string;
  readonly meant?: string;
}

export function question(meant: string): string {
  return `Did you mean ${quote(meant)}?`;
}

/** Asks "Did you mean 'x'?", or else lists the candidates if they are few. */
export function suggestion(name: string, candidates: Iterable<string>): Suggestion | undefined {
  const all = [...new Set(candidates)];
  const near = likeliest(name, all);
  if (near !== undefined) return { words: question(near), meant: near };
  if (all.length === 0 || all.length > LISTED) return undefined;
  return { words: all.length === 1 ? `The only choice is ${all[0]}.` : `The choices are ${series(all, "and")}.` };
}

/** The words of a suggestion with no edit, for a name that is not in a file. */
export function suggest(name: string, candidates: Iterable<string>): string | undefined {
  return suggestion(name, candidates)?.words;
}
