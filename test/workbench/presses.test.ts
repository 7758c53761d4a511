import { expect } from "vitest";
import { browserTests, PHONE, pageFor, soon } from "./browser.js";
import { HUNCH, WELL_PROJECT } from "./games.js";

const test = browserTests();

test(
  "a double tap on 'Hide my secrets' does not show the next seat's",
  async (open) => {
    const bench = await open(await pageFor({ "game.yaml": HUNCH }, ["--play-only"]));
    await bench.press("add 1");
    await bench.doubleTap("Hide my secrets", ".turn", "I am Bob");
    expect(await bench.text(".play")).not.toContain("9035");
    await bench.button("I am Bob").tap();
    await bench.shows(".board", "Mine: 9035");
  },
  PHONE,
);

test("Enter that is repeated or held down does not go on to the next control", async (open) => {
  const bench = await open(await pageFor({ "game.yaml": HUNCH }, ["--play-only"]));
  await bench.button("add 1").focus();
  await bench.keys.down("Enter");
  await bench.shows(".turn", "Hide my secrets");
  await bench.page.waitForTimeout(600);
  await bench.keys.down("Enter");
  await bench.keys.up("Enter");
  await bench.page.waitForTimeout(600);
  await bench.keys.press("Enter");
  await bench.button("I am Bob").waitFor();
  await bench.keys.press("Enter");
  await bench.page.waitForTimeout(600);
  expect(await bench.text(".turn")).toContain("The secrets are hidden.");
});

test(
  "a control that stays put takes every press, and a double click deletes one file",
  async (open) => {
    const bench = await open(await pageFor(WELL_PROJECT));
    await bench.button("draw").click({ clickCount: 3, delay: 30 });
    await bench.shows(".board", /Level 1$/m);
    await bench.press("deep.yaml");
    await bench.doubleTap("Delete", ".file-bar", "game.yaml");
    expect(await bench.text(".deleted li span")).toBe("deep.yaml");
  },
  { hasTouch: true },
);

test("a double click on Accept accepts once", async (open) => {
  const bench = await open(await pageFor(WELL_PROJECT));
  await bench.replaceLine("water: 10", "water: 20");
  await bench.press("Test 1 failed");
  await bench.button("Accept scenarios/well/once.yaml").dblclick();
  await bench.shows(".verdict", "1 passed, 0 failed");
  await soon(() => bench.text(".messages")).toMatch(/^Accepted 1 scenario\./);
});
