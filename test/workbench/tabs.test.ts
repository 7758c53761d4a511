import { expect } from "vitest";
import { browserTests, pageFor, soon } from "./browser.js";
import { WELL_PROJECT } from "./games.js";

const test = browserTests();

test("one tab edits, and another follows it read-only until it takes over", async (open) => {
  const path = await pageFor(WELL_PROJECT);
  const [one, two] = [await open(path), await open(path)];
  await two.shows("#app > .callout", "read-only");
  await one.replaceLine("water: 10", "water: 20");
  await one.press("draw");
  await two.shows(".board", "Level 17");
  await two.replaceLine("water: 20", "water: 99");
  expect([await two.button("draw").isDisabled(), await two.button("Delete").isDisabled()]).toEqual([true, true]);
  await two.isAccessible();

  await two.press("Take over");
  await one.shows("#app > .callout", "read-only");
  await two.replaceLine("water: 20", "water: 30");
  await one.shows(".editor", "water: 30");
  await one.press("Take over");
  await one.goToEndOf("water: 30");
  await one.keys.press("Control+z");
  await one.page.reload();
  await one.shows(".board", "Level 27");
});

test("a dialog that was left open changes nothing once its tab is read-only, nor another file later", async (open) => {
  const path = await pageFor(WELL_PROJECT);
  const one = await open(path);
  await one.press("deep.yaml", "Rename");
  await one.field("Path").fill("content/well/mods/other.yaml");
  const two = await open(path);
  await two.press("Take over");
  await one.shows("#app > .callout", "read-only");
  await two.press("deep.yaml", "Delete");
  await one.shows("dialog", "There is no file content/well/mods/deep.yaml any more.");
  await one.keys.press("Enter");
  expect(await one.text(".files")).not.toContain("other.yaml");
});

test(
  "a tab that went without a word does not keep the project locked",
  async (open) => {
    const path = await pageFor(WELL_PROJECT);
    const one = await open(path);
    await one.replaceLine("water: 10", "water: 20");
    await one.page.close();
    const two = await open(path);
    await two.press("draw");
    await two.shows(".board", "Level 17");
  },
  { before: "addEventListener('pagehide', (event) => event.stopImmediatePropagation())" },
);

test("an old tab of a page to play cannot overwrite a later game", async (open) => {
  const path = await pageFor(WELL_PROJECT, ["--play-only"]);
  const old = await open(path);
  await old.press("draw");
  const later = await open(path);
  await later.press("Take over", "draw");
  await later.shows(".board", "Level 4");
  await soon(() => old.button("draw").isDisabled()).toBe(true);
  await later.page.close();
  await old.press("draw");
  await old.shows(".board", /Level 1$/m);
});
