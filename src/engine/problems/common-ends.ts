/**
 * How many items two sequences share at their starts, and then at their ends, up to `most` in all.
 * `isSame` gets an index as `at` takes it, so -1 is the last.
 */
export function commonEnds(most: number, isSame: (index: number) => boolean): { head: number; tail: number } {
  let [head, tail] = [0, 0];
  while (head < most && isSame(head)) head++;
  while (head + tail < most && isSame(-1 - tail)) tail++;
  return { head, tail };
}
