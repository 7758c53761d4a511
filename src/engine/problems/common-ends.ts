/**
 * The lengths of the common prefix and the common suffix of two sequences, which together are at most `most`. `isSame`
 * gets an index as `Array.at` takes it, so -1 is the last.
 */
export function commonEnds(most: number, isSame: (index: number) => boolean): { head: number; tail: number } {
  let [head, tail] = [0, 0];
  while (head < most && isSame(head)) head++;
  while (head + tail < most && isSame(-1 - tail)) tail++;
  return { head, tail };
}
