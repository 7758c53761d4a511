import { Command } from "commander";
import { expect, test } from "vitest";
import { addFlags } from "../../src/cli/tool-flags.js";
import { aCount } from "../../src/tools/common/value-types.js";

test("an option of two words is a flag with a dash, and comes back under its own key", () => {
  const command = addFlags(new Command(), { firstSeed: { type: aCount(0), takes: "<n>" } });
  expect(command.parse(["--first-seed", "5"], { from: "user" }).opts()).toEqual({ firstSeed: 5 });
});
