import { expect, test } from "vitest";
import { Pacer } from "../../../src/tools/common/pacer.js";
import { dropSteps } from "../../../src/tools/explore/shrink.js";

/** Shrinks a text whose letters stand for steps. */
function shrunk(text, isInteresting, shortRun, tries = Infinity) {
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
  Array.from(dropSteps(game, shortRun));
  return game.steps.join("");
}

test("shrinking drops whole rounds, where no step can go alone", () => {
  const inTurn = (steps) => /^A(bca)*B(cab)*C$/.test(steps);
  expect(shrunk("AbcabcaBcabC", inTurn, 3)).toBe("ABC");
});

test("shrinking stops when its budget is spent", () => {
  const keepsEnd = (steps) => steps.endsWith("h");
  expect(shrunk("abcdefgh", keepsEnd, 2)).toBe("h");
  expect(shrunk("abcdefgh", keepsEnd, 2, 2)).toBe("efgh");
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
