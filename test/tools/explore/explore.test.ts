import { expect, test } from "vitest";
import { Pacer } from "../../../src/tools/common/pacer.js";
import { dropSteps } from "../../../src/tools/explore/shrink.js";

/** Shrinks a text whose letters stand for steps. */
function shrunk(text, isInteresting, options, tries = Infinity) {
  const game = {
    steps: [...text],
    tries,
    get length() {
      return this.steps.length;
    },
    get isOutOfBudget() {
      return this.tries === 0;
    },
    *tryWithout(from, count) {
      yield;
      this.tries--;
      const steps = this.steps.toSpliced(from, count);
      if (!isInteresting(steps.join(""))) return false;
      this.steps = steps;
      return true;
    },
  };
  Array.from(dropSteps(game, options));
  return game.steps.join("");
}

test("shrinking drops whole rounds, where no step can go alone", () => {
  const inTurn = (steps) => /^A(bca)*B(cab)*C$/.test(steps);
  expect(shrunk("AbcabcaBcabC", inTurn, { shortRun: 3 })).toBe("ABC");
});

test("shrinking can keep the last step, and stops when its budget is spent", () => {
  const anything = () => true;
  expect(shrunk("abcdefgh", anything, { shortRun: 2, keepsLast: true })).toBe("h");
  expect(shrunk("abcdefgh", anything, { shortRun: 2, keepsLast: true }, 1)).toBe("abch");
});

test("a pacer pauses endless work so that a signal can arrive, and lets the work clean up", async () => {
  const controller = new AbortController();
  let hasCleanedUp = false;
  function* endless() {
    try {
      for (;;) yield;
    } finally {
      hasCleanedUp = true;
    }
  }
  setTimeout(() => controller.abort());
  expect(await new Pacer(controller.signal).finish(endless())).toBeUndefined();
  expect(hasCleanedUp).toBe(true);
});
