import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { cli, read } from "../helpers.js";
import { browserTest, hosted, pageFor, soon } from "./browser.js";
import { CORRECTED, GAME, WELL_PROJECT } from "./games.js";

browserTest("one tab edits, and another follows it read-only until it takes over", async (open) => {
  const path = await pageFor(WELL_PROJECT);
  const [one, two] = [await open(path), await open(path)];
  await two.shows("#app > .callout", "read-only");
  await one.replaceLine("water: 10", "water: 20");
  await one.press("draw");
  await two.shows(".board", "Level 17");
  await two.replaceLine("water: 20", "water: 99");
  expect([await two.button("draw").isDisabled(), await two.button("Delete").isDisabled()]).toEqual([true, true]);
  await two.isAccessible();

  // A dialog that was left open changes nothing once its tab is read-only, nor another file later.
  await one.press("deep.yaml", "Rename");
  await one.field("Path").fill("content/well/mods/other.yaml");
  await two.press("Take over");
  await one.shows("#app > .callout", "read-only");
  await two.replaceLine("water: 20", "water: 30");
  await two.press("deep.yaml", "Delete");
  await one.shows("dialog", "There is no file content/well/mods/deep.yaml any more.");
  await one.keys.press("Enter");
  expect(await one.text(".files")).not.toContain("other.yaml");
  await one.press("Cancel");
  await one.shows(".editor", "water: 30");

  // The editor's Undo must not take back the other tab's edit.
  await one.press("Take over");
  await one.goToEndOf("water: 30");
  await one.keys.press("Control+z");
  await one.press("draw");
  await two.shows(".board", "Level 24");
});

// The browser keeps a page alive while it is away, unless Playwright's clock runs in it.
browserTest("a tab that returns by Back goes on with the later game of another tab", async (open) => {
  const url = await hosted(await pageFor(WELL_PROJECT, ["--play-only"]));
  const old = await open(url);
  await old.press("Play", "draw");
  await old.shows(".board", "Level 7");
  await old.page.evaluate("window.isKept = true");
  await open(`${url}elsewhere`, old.page);
  const later = await open(url);
  await later.press("draw");
  await later.shows(".board", "Level 4");
  await open(`${url}elsewhere`, later.page);
  const inOld = await old.goBack();
  await soon(() => inOld("window.isKept && document.querySelector('.board').innerText")).toContain("Level 4");
  await inOld("document.querySelector('.group button').click()");
  await soon(() => inOld("document.querySelector('.board').innerText")).toMatch(/Level 1$/m);
});

browserTest(
  "an old tab of a page to play cannot overwrite a later game, and one that crashes does not keep it locked",
  async (open) => {
    const path = await pageFor(WELL_PROJECT, ["--play-only"]);
    const old = await open(path);
    await old.press("Play", "draw");
    const later = await open(path);
    await later.press("Take over", "draw");
    await later.shows(".board", "Level 4");
    await soon(() => old.button("draw").isDisabled()).toBe(true);
    await later.page.close();
    await old.waitForLock();
    await old.press("draw");
    await old.shows(".board", /Level 1$/m);

    await old.page.evaluate("Storage.prototype.removeItem = () => {}");
    await old.page.close();
    const last = await open(path);
    await last.waitForLock();
    await last.press("draw");
    await last.shows(".board", "Level -2");
  },
  { hasClock: true },
);

browserTest(
  "edits and the game follow a project into a corrected page, and the old page keeps its own",
  async (open) => {
    const path = await pageFor(WELL_PROJECT);
    const old = await open(path);
    await old.replaceLine("water: 10", "water: 20");
    await old.press("draw");
    await old.shows(".board", "Level 17");
    writeFileSync(join(dirname(path), GAME), CORRECTED.replace("water: 10", "water: 12"));
    await cli("workbench --out corrected.html", { cwd: dirname(path) });
    const bench = await open(join(dirname(path), "corrected.html"));
    await bench.shows(".editor", /water: 20\s+buckets: 5/);
    await bench.press("Take over");
    await bench.shows(".board", "Depth 17");
    await bench.press("Leave them out");
    await bench.shows(".board", "Depth 9");
    await bench.press("Open");
    await bench.shows(".projects", /workbench\.html\s+well · 1 edited file · .*\d{4}/);
    await bench.isAccessible("dialog");
    await bench.press("Merge");
    await bench.shows(".board", "Depth 17");

    await bench.press("Compare");
    await bench.shows(".conflict", /Your earlier edit\s+water: 20\s+This version\s+water: 12/);
    await bench.isAccessible("dialog");
    await bench.field("Keep").selectOption("current");
    await bench.press("Apply");
    await bench.shows(".board", "Depth 9");
    expect(await bench.button("Compare").count()).toBe(0);
    expect(await old.text(".board")).toContain("Level 17");
  },
  { isSlow: true },
);

browserTest(
  "the game that a page to play of version 0.1 stored goes on",
  async (open) => {
    const bench = await open(await pageFor(WELL_PROJECT, ["--play-only", "--mod", "deep"]));
    await bench.shows(".board", "Level 94");
  },
  {
    before: `if (location.protocol === "file:") for (const [area, items] of Object.entries(${read("test/workbench/released-storage.json")}))
      Object.assign(window[area], items);`,
  },
);
