import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { expect } from "vitest";
import { cli, read } from "../helpers.js";
import { browserTests, pageFor } from "./browser.js";
import { WELL_PROJECT } from "./games.js";

const test = browserTests();

const GAME = "content/well/game.yaml";
const WELL = WELL_PROJECT[GAME];
const CORRECTED = WELL.replace("buckets: 0", "buckets: 5").replace("Level", "Depth");

/** Writes the project of a page again, with another game.yaml. */
async function corrected(page, text, name = "corrected.html") {
  writeFileSync(join(dirname(page), GAME), text);
  await cli(["workbench", "--out", name], { cwd: dirname(page) });
  return join(dirname(page), name);
}

async function edited(bench) {
  await bench.replaceLine("water: 10", "water: 20");
  await bench.shows(".board", "Level 20");
  return bench;
}

test("edits and the game follow a project into a corrected page, and the old page keeps its own", async (open) => {
  const path = await pageFor(WELL_PROJECT);
  const old = await edited(await open(path));
  await old.press("draw");
  await old.shows(".board", "Level 17");
  const bench = await open(await corrected(path, CORRECTED));
  await bench.shows(".editor", /water: 20\s+buckets: 5/);
  await bench.press("Take over");
  await bench.shows(".board", "Depth 17");
  await bench.press("Leave them out");
  await bench.shows(".board", "Depth 7");
  await bench.press("Open");
  await bench.shows(".projects", /workbench\.html\s+well · 1 edited file · .*\d{4}/);
  await bench.isAccessible();
  await bench.press("Merge");
  await bench.shows(".board", "Depth 17");
  expect(await old.text(".board")).toContain("Level 17");
});

test("a line that both changed is compared, through a reload, until the person chooses", async (open) => {
  const path = await pageFor(WELL_PROJECT);
  const bench = await edited(await open(path));
  await corrected(path, CORRECTED.replace("water: 10", "water: 12"), "workbench.html");
  for (const _ of [1, 2]) {
    await bench.page.reload();
    await bench.shows(".board", "Depth 20");
  }
  await bench.press("Compare");
  await bench.shows(".conflict", /Your earlier edit\s+water: 20\s+This version\s+water: 12/);
  await bench.isAccessible();
  await bench.field("Keep").selectOption("current");
  await bench.press("Apply");
  await bench.shows(".board", "Depth 12");
  expect(await bench.button("Compare").count()).toBe(0);
});

test("another project with the same file names is listed, and never merged", async (open) => {
  await edited(await open(await pageFor(WELL_PROJECT)));
  const twin = await open(await pageFor(WELL_PROJECT));
  await twin.shows(".messages", "may be a version of this project");
  await twin.shows(".board", /Level 10$/m);

  const bench = await open(await pageFor({ [GAME]: "format: 1\ntitle: Oil\nopening: { say: Dry. }\n" }));
  await bench.press("Open");
  expect([await bench.text(".messages"), await bench.button("Merge").count()]).toEqual(["", 0]);
  await bench.press("Show", "Take over");
  await bench.shows(".board", "Level 20");
  bench.page.once("dialog", (dialog) => dialog.accept());
  await bench.press("Open", "Forget");
  await bench.shows(".log", "Dry.");
  expect(await bench.text(".projects")).not.toContain("workbench.html");
});

test("a zip carries edits into a corrected page that shares no storage, but not the text that they replaced", async (open) => {
  const path = await pageFor(WELL_PROJECT);
  const old = await edited(await open(path));
  const zip = await old.download("Zip");
  expect(Object.values(unzipSync(readFileSync(zip))).map((bytes) => Buffer.from(bytes).toString())).not.toContainEqual(
    expect.stringMatching(/water: 10\b/),
  );
  await old.page.close();
  const bench = await open(await corrected(path, CORRECTED));
  await bench.press("Leave them out", "Open");
  await bench.field("A zip").setInputFiles(zip);
  await bench.press("Merge into this page");
  await bench.shows(".board", "Depth 20");
  expect(await bench.button("Compare").count()).toBe(0);
});

test("a downloaded workbench opens as it was, and its edits survive a merge into a corrected page", async (open) => {
  const path = await pageFor(WELL_PROJECT);
  const old = await edited(await open(path));
  const backup = await old.download("Workbench");
  await old.press("Revert");
  const copy = await open(backup);
  await copy.replaceLine("- water -= 3", "- water -= 4");
  await copy.shows(".board", "Level 20");
  await old.page.close();
  const bench = await open(await corrected(path, CORRECTED));
  await bench.press("Merge them");
  await bench.shows(".editor", /water: 20[\s\S]*water -= 4/);
});

/** What the pages of version 0.1 stored for WELL_PROJECT, copied from a browser. Never rewrite it. */
const RELEASED = JSON.parse(read("test/workbench/released-storage.json"));

/** Opens a page in a browser that has that storage and nothing else. */
async function withReleasedStorage(open, path, wasElsewhere = false) {
  const bench = await open(path);
  await bench.button("draw").waitFor();
  await bench.page.evaluate(
    ([areas, wasElsewhere]) => {
      for (const [area, entries] of Object.entries(areas)) {
        window[area].clear();
        for (const [key, value] of Object.entries(entries))
          window[area].setItem(wasElsewhere ? key : key.replace("/PAGE", location.pathname), value);
      }
    },
    [RELEASED, wasElsewhere],
  );
  await bench.page.reload();
  return bench;
}

test("the edits, conflict copies, game and opened zip that version 0.1 stored open whole", async (open) => {
  const bench = await withReleasedStorage(open, await pageFor(WELL_PROJECT));
  await bench.shows(".log", "Water: 74.");
  await bench.shows(".in-play", "with mine");
  await bench.page.getByText("Other files").click();
  await bench.press("conflicts/1/content/well/game.yaml edited");
  await bench.shows(".editor", "water: 20");
  await bench.press("game.yaml edited");
  await bench.shows(".editor", "water: 30");
  await bench.press("Restore content/well/mods/deep.yaml", "Open");
  await bench.click(
    bench.page.locator(".projects li", { hasText: "spring.zip" }).getByRole("button", { name: "Show" }),
  );
  await bench.shows(".log", "Bubbling.");
});

test("version 0.1 stored no copy of a page's files, so a corrected page compares its edits whole", async (open) => {
  const bench = await withReleasedStorage(open, await pageFor({ ...WELL_PROJECT, [GAME]: CORRECTED }));
  await bench.shows(".log", "Water: 74.");
  await bench.shows(".deleted", "deep.yaml");
  await bench.press("Compare");
  await bench.shows("dialog", /water: 30[\s\S]*buckets: 5[\s\S]*Depth/);
});

test("what version 0.1 stored for other files at another path is offered, with its game", async (open) => {
  const bench = await withReleasedStorage(open, await pageFor({ ...WELL_PROJECT, [GAME]: CORRECTED }), true);
  await bench.press("Merge them");
  await bench.shows(".log", "Water: 74.");
});

test("the game that a page to play of version 0.1 stored goes on", async (open) => {
  const bench = await withReleasedStorage(open, await pageFor(WELL_PROJECT, ["--play-only", "--mod", "deep"]));
  await bench.shows(".board", "Level 94");
});
