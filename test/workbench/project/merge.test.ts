import fc from "fast-check";
import { expect, test } from "vitest";
import { withChanges } from "../../../src/workbench/project/changes.js";
import { fingerprintOf, mergeFiles, resolve } from "../../../src/workbench/project/merge.js";

/** A file with a line for each letter. A dash is no file. */
const text = (letters) => (letters === "-" ? null : [...letters].map((letter) => `${letter}\n`).join(""));
const files = (letters) => withChanges(new Map(), [["f", text(letters)]]);

function merge(base, earlier, current) {
  const { changes, conflicts } = mergeFiles(fingerprintOf(files(base)), files(earlier), files(current));
  return { merged: withChanges(files(current), changes).get("f") ?? null, conflicts };
}

test.each([
  ["lines far apart", "abcd", "Abcd", "abcD", "AbcD"],
  ["neighbouring lines", "abcd", "aBcd", "abCd", "aBCd"],
  ["a new row after one that was corrected", "ab", "abc", "aB", "aBc"],
  ["a deleted row beside one that was corrected", "abc", "ac", "abC", "aC"],
  ["the same change on both sides", "abc", "ABc", "aBc", "ABc"],
  ["a new file", "-", "a", "-", "a"],
  ["a file that was deleted earlier", "a", "-", "a", "-"],
  ["a file that the correction deletes", "a", "a", "-", "-"],
])("%s: no conflict", (_, base, earlier, current, merged) => {
  expect(merge(base, earlier, current)).toEqual({ merged: text(merged), conflicts: [] });
});

test.each([
  ["one line", "abc", "aXc", "AYc", "AXc", "AYc"],
  ["two new rows in one place", "a", "aX", "aY", "aX", "aY"],
  ["two new files of one name", "-", "aX", "aY", "aX", "aY"],
  ["an edited file that the correction deletes", "a", "X", "-", "X", "-"],
  ["a deleted file that was corrected", "a", "-", "Y", "-", "Y"],
])("%s: the earlier lines stay, and the others can be chosen", (_, base, earlier, current, kept, other) => {
  const { merged, conflicts } = merge(base, earlier, current);
  expect(merged).toBe(text(kept));
  expect(resolve(conflicts[0], () => "earlier", merged)).toBe(text(kept));
  expect(resolve(conflicts[0], () => "current", merged)).toBe(text(other));
});

test("a choice keeps what was edited after the merge", () => {
  const { conflicts } = merge("abc", "abcX", "abcY");
  expect(resolve(conflicts[0], () => "both", text("ZbcX"))).toBe(text("ZbcYX"));
});

test("a correction that was saved with other line ends merges, and keeps them", () => {
  const current = new Map([["f", "\ufeffa\r\nb\r\nC\r\n"]]);
  expect(mergeFiles(fingerprintOf(files("abc")), files("Abc"), current)).toEqual({
    changes: [["f", "\ufeffA\r\nb\r\nC\r\n"]],
    conflicts: [],
  });
});

test("no line that either side wrote is lost", () => {
  const letters = (own) => fc.string({ unit: fc.constantFrom(..."abc", ...own), maxLength: 8 });
  fc.assert(
    fc.property(letters(""), letters("WX"), letters("YZ"), (base, earlier, current) => {
      const { merged, conflicts } = merge(base, earlier, current);
      expect(merged.match(/[WX]/g)).toEqual(earlier.match(/[WX]/g));
      expect((conflicts[0]?.current ?? merged).match(/[YZ]/g)).toEqual(current.match(/[YZ]/g));
    }),
  );
});
