import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { expect } from "vitest";
import { cli, folderWith, HEAD, read } from "../helpers.js";
import { browserTests, pageFor, soon } from "./browser.js";
import { WELL_PROJECT } from "./games.js";

const test = browserTests();

test(
  "a browser that forbids storage is named at once, and all still works",
  async (open) => {
    const bench = await open(await pageFor(WELL_PROJECT));
    await bench.shows("#app > .callout", "cannot store your edits");
    await bench.replaceLine("water: 10", "water: 20");
    await bench.shows(".board", "Level 20");
    await bench.isAccessible();
  },
  {
    before: `for (const area of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, area, { get() { throw new DOMException("", "SecurityError"); } });`,
  },
);

test("storage that fills up is named, until there is room again", async (open) => {
  const bench = await open(await pageFor(WELL_PROJECT));
  await bench.button("draw").waitFor();
  await bench.page.evaluate(`for (let size = 1 << 22; size > 8; size >>= 1)
    try { localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size); } catch {}`);
  await bench.replaceLine("water: 10", "water: 20");
  await bench.shows("#app > .callout", "cannot store your edits");
  await bench.page.evaluate("localStorage.removeItem('filler')");
  await bench.replaceLine("buckets: 0", "buckets: 1");
  await bench.shows("header", "1 edited file, kept in this browser");
});

test("an Undo that comes late leaves newer work alone", async (open) => {
  const bench = await open(await pageFor(WELL_PROJECT));
  await bench.addFile("Mod", "better", "state: { water: 77 }\n");
  await bench.press("deep.yaml", "Delete", "better.yaml edited", "Rename");
  await bench.field("Path").fill("content/well/mods/deep.yaml");
  await bench.keys.press("Enter");
  await bench.page.locator(".messages").getByRole("button", { name: "Undo" }).click();
  await bench.shows(".messages", "These have changed since");
  expect(await bench.text(".editor")).toContain("water: 77");
});

test("the zip passes rulebook test and keeps how files were saved, and the pages hold the edits", async (open) => {
  const windows = `\ufeff${WELL_PROJECT["content/well/game.yaml"].replaceAll("\n", "\r\n")}`;
  const bench = await open(await pageFor({ ...WELL_PROJECT, "content/well/game.yaml": windows }));
  await bench.replaceLine("water: 10", "water: 20");
  await bench.field("Play with the mod deep").check();
  await bench.shows(".board", "Level 100");
  await bench.press("draw", "Keep as scenario");
  await bench.field("Name").fill("kept");
  await bench.press("Keep", "Test 1 failed", "Accept scenarios/well/once.yaml");
  await bench.shows(".verdict", "2 passed, 0 failed");
  const cwd = folderWith(unzipSync(readFileSync(await bench.download("Zip"))));
  expect(await cli("test --strict", { cwd })).toMatchObject({ status: 0, stdout: "2 passed, 0 failed\n" });
  expect(read(cwd, "content/well/game.yaml")).toBe(windows.replace("water: 10", "water: 20"));

  const copy = await open(await bench.download("Workbench"));
  await copy.shows(".editor", "water: 20");
  await copy.shows(".board", "Level 100");
  const forFriend = await bench.download("Page to play");
  expect(read(forFriend)).not.toContain("kept.yaml");
  await (await open(forFriend)).shows(".board", "Level 100");
});

test("a zip or a folder is opened, and bad ones lose nothing", async (open) => {
  const zip = await (await open(await pageFor(WELL_PROJECT))).download("Zip");
  const bench = await open(await pageFor({ "game.yaml": `${HEAD}opening: { say: Hello. }\n` }));
  await bench.replaceLine("opening:", "opening: { say: Edited. }");
  await bench.press("Open");
  await bench.field("A zip").setInputFiles({ name: "a.zip", mimeType: "application/zip", buffer: Buffer.from("no") });
  await bench.shows("dialog .callout", /zip/);
  await bench.field("A zip").setInputFiles(zip);
  await bench.press("draw");
  await bench.page.reload();
  await bench.shows(".log", "Water: 7.");

  await bench.press("Open");
  const folder = folderWith({ "game.yaml": `${HEAD}opening: { say: Folder. }\n`, "huge.csv": "x".repeat(5 << 20) });
  // For a folder, Playwright waits for an event that it may begin to listen for too late. The page shows if it came.
  bench
    .field("A folder")
    .setInputFiles(folder)
    .catch(() => {});
  await bench.shows(".log", "Folder.");
  await bench.shows(".messages", /huge\.csv: .*4 MB/);
  await bench.press("Open");
  await bench.click(bench.page.locator(".projects li", { hasText: "This page's own" }).getByRole("button"));
  await bench.shows(".log", "Edited.");
});

test("an opened project outlasts storage being cleared, and says so when it is opened again with edits", async (open) => {
  const other = await open(await pageFor(WELL_PROJECT));
  const zip = await other.download("Zip");
  const bench = await open(await pageFor({ "game.yaml": HEAD }));
  for (const round of [1, 2]) {
    await bench.press("Open");
    await bench.field("A zip").setInputFiles(zip);
    if (round === 1) await bench.replaceLine("water: 10", "water: 20");
  }
  await bench.shows(".messages", "Your earlier edits to it are still here.");
  await other.page.evaluate("localStorage.clear()");
  await soon(() => bench.page.evaluate("Object.keys(localStorage).join()")).toMatch(/^(?=.*files:).*work:/);
  await bench.page.reload();
  await bench.shows(".board", "Level 20");
});

test("a backup zip and the page's own project are two projects", async (open) => {
  const bench = await open(await pageFor(WELL_PROJECT));
  const zip = await bench.download("Zip");
  await bench.replaceLine("water: 10", "water: 20");
  await bench.press("Open");
  await bench.field("A zip").setInputFiles(zip);
  await bench.shows(".board", /Level 10$/m);
  await bench.replaceLine("water: 10", "water: 30");
  await bench.press("Open", "Discard the edits to 1 file", "Open", "Show");
  await bench.shows(".board", "Level 20");
});

test("a deleted scenario is listed through a reload, and comes back with its golden file", async (open) => {
  const bench = await open(await pageFor(WELL_PROJECT));
  await bench.page.locator(".files summary", { hasText: "Scenarios" }).click();
  await bench.press("once.yaml", "Delete");
  await bench.page.reload();
  await bench.isAccessible();
  await bench.press("Restore scenarios/well/once.yaml", "Test 1 passed");
  expect(await bench.text(".files")).not.toContain("Deleted");
});

test("restoring a file whose name is taken loses neither text", async (open) => {
  const bench = await open(await pageFor(WELL_PROJECT));
  await bench.press("deep.yaml", "Delete");
  await bench.addFile("Mod", "deep", "state: { water: 77 }\n");
  for (const words of ["water: 100", "water: 77"]) {
    await bench.press("Restore content/well/mods/deep.yaml");
    await bench.shows(".editor", words);
  }
});

test("the game in progress survives a sample game, and closing the tab", async (open) => {
  const path = await pageFor(WELL_PROJECT);
  const bench = await open(path);
  await bench.press("draw", "Balance");
  await bench.field("Games").fill("2");
  await bench.page.locator(".balance").getByLabel("Moves").fill("9");
  await bench.press("Simulate");
  await bench.click(bench.page.getByRole("button", { name: /^Open in Play/ }).first());
  await bench.shows(".play .callout", "This is a sample game.");
  await bench.page.close();
  const later = await open(path);
  await later.button("Take over").waitFor({ state: "detached" });
  await later.press("Go back to it");
  await later.shows(".board", "Level 7");
});
