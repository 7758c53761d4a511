import { expect, test } from "vitest";
import { timeLeft } from "../../src/cli/progress.js";

test.each([
  [170, ", 2m50s to go"],
  ["INF", ""],
  ["NULL", ""],
])("a progress bar words the estimate %j as %j", (seconds, text) => {
  expect(timeLeft(seconds, { autopaddingChar: "" })).toBe(text);
});
