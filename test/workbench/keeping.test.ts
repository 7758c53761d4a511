import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { expect } from "vitest";
import { cli, folderWith, HEAD, read } from "../helpers.js";
import { browserTest, pageFor } from "./browser.js";
import { GAME, WELL, WELL_PROJECT } from "./games.js";

browserTest("a project leaves the page as a zip, with its edits and its line ends", async (open) => {
  const windows = `\ufeff${WELL.replaceAll("\n", "\r\n")}`;
  const bench = await open(await pageFor({ ...WELL_PROJECT, [GAME]: windows }));
  await bench.replaceLine("water: 10", "water: 20");
  await bench.shows("header", "1 edited file, kept in this browser");
  await bench.field("Play with the mod deep").check();
  await bench.shows(".board", "Level 100");
  await bench.press("draw", "Keep as scenario");
  await bench.field("Name").fill("kept");
  await bench.press("Keep", "Test 1 failed", "Accept scenarios/well/once.yaml");
  await bench.shows(".verdict", "2 passed, 0 failed");
  const zip = await bench.download("Zip");
  const cwd = folderWith(unzipSync(readFileSync(zip)));
  expect(await cli("test --strict", { cwd })).toMatchObject({ status: 0, stdout: "2 passed, 0 failed\n" });
  expect(read(cwd, GAME)).toBe(windows.replace("water: 10", "water: 20"));
});

browserTest(
  "a project leaves the page as another page, and comes in as a zip or a folder",
  async (open) => {
    const oddMod = { "content/well/mods/<b>&amp;.yaml": 'about: "</script><img src=x><!--<script>"\n' };
    const bench = await open(await pageFor({ ...WELL_PROJECT, ...oddMod }));
    await bench.replaceLine("water: 10", "water: 20");
    await bench.field("Play with the mod deep").check();
    await bench.shows(".board", "Level 100");
    const zip = await bench.download("Zip");
    const forFriend = await bench.download("Page to play");
    expect(read(forFriend)).not.toContain("once.yaml");
    const friend = await open(forFriend);
    await friend.press("Play");
    await friend.shows(".board", "Level 100");
    expect(read(forFriend)).not.toContain('id="workbench"');
    const copy = await open(await bench.download("Workbench"));
    await copy.shows(".editor", "water: 20");
    await copy.shows(".board", "Level 100");
    await copy.shows(".files", "<b>&amp;.yaml");

    await copy.replaceLine("Level {water}", 'say: "Edited {water}"');
    await copy.press("Open");
    await copy.field("A zip").setInputFiles({ name: "a.zip", mimeType: "application/zip", buffer: Buffer.from("no") });
    await copy.shows("dialog .callout", /zip/);
    await copy.field("A zip").setInputFiles(zip);
    await copy.shows(".board", "Level 20");
    await copy.press("Open");
    const folder = folderWith({ "game.yaml": `${HEAD}opening: { say: Folder. }\n`, "huge.csv": "x".repeat(5 << 20) });
    // For a folder, Playwright waits for an event that it may begin to listen for too late. The page shows if it came.
    copy
      .field("A folder")
      .setInputFiles(folder)
      .catch(() => {});
    await copy.shows(".log", "Folder.");
    await copy.shows(".messages", /huge\.csv: .*4 MB/);
    copy.page.once("dialog", (dialog) => dialog.accept());
    await copy.press("Open");
    await copy.click(copy.page.locator(".projects li", { hasText: "On show" }).getByRole("button", { name: "Forget" }));
    await copy.shows(".board", "Edited 100");
    await copy.click(copy.page.locator(".projects li", { hasText: "well.zip" }).getByRole("button", { name: "Show" }));
    await copy.shows(".board", "Level 20");
  },
  { isSlow: true },
);
