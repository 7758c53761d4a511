/** Says where the spaces in a program's output count, for `mark` and for `mutate --no-given`. */
import { addTo } from "../../engine/problems/groups.js";
import { singleSpaced } from "../../engine/problems/words.js";

export function withoutSpaces(line: string): string {
  return line.replace(/\s/g, "");
}

/**
 * Finds the lines in which the place of each character counts, such as `| O |` if there is also `|O  |`. They have the
 * same characters as another line, and the same key but for spaces.
 */
export function boardRowsAmong(lines: readonly string[], keyOf = singleSpaced): Set<string> {
  const alike = new Map<string, string[]>();
  for (const line of new Set(lines)) addTo(alike, withoutSpaces(keyOf(line) + [...line].sort().join("")), line);
  return new Set([...alike.values()].filter((group) => group.length > 1).flat());
}
