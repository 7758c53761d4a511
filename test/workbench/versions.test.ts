import { renameSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { rename } from "../../src/workbench/state/renaming.js";
import { mayBeVersionOf } from "../../src/workbench/state/versions.js";
import { HEAD, read } from "../helpers.js";
import { CORRECTED, DEEP, GAME, WELL_PROJECT } from "./games.js";
import { correctedPage, FakeBrowser, pageOf, tabOn } from "./tab.js";

async function editedWell() {
  const tab = await tabOn(WELL_PROJECT);
  tab.replace(GAME, "water: 10", "water: 20");
  return tab;
}

test("a line that both changed stays in dispute through a reload", async () => {
  let tab = await editedWell();
  const page = await correctedPage(tab.page, GAME, CORRECTED.replace("water: 10", "water: 12"));
  for (const _ of [1, 2]) {
    tab = tab.reload({ ...page, path: tab.page.path });
    await tab.shows("Depth 20");
    expect(tab.edits.work.value.conflicts).toMatchObject([{ path: GAME }]);
  }
});

test("another project with the same file names is listed, and never merged", async () => {
  const { browser } = await editedWell();
  const twin = browser.open(await pageOf(WELL_PROJECT));
  expect(twin.told).toContain("may be a version of this project");
  await twin.shows("Level 10");

  const tab = browser.open(await pageOf({ [GAME]: "format: 1\ntitle: Oil\nopening: { say: Dry. }\n" }));
  const { projects } = tab;
  const [other] = projects.others;
  expect([tab.told, mayBeVersionOf(projects.own, other)]).toEqual(["", false]);
  projects.show(other.project);
  await tab.shows("Level 20");
  projects.forget(other.project);
  await tab.shows("Dry.");
  expect(projects.others).toEqual([]);
});

test("a zip carries edits into a corrected page that shares no storage, but not the text that they replaced", async () => {
  const old = await editedWell();
  const zip = await old.zip();
  expect(
    Object.values(unzipSync(zip))
      .map((bytes) => strFromU8(bytes))
      .join(),
  ).not.toMatch(/water: 10\b/);
  old.browser.closeTab();
  const tab = new FakeBrowser().open(await correctedPage(old.page, GAME, CORRECTED));
  await tab.openZip(zip);
  tab.press("Merge into this page");
  await tab.shows("Depth 20");
  expect(tab.edits.work.value.conflicts).toEqual([]);
});

test("a downloaded workbench opens as it was, and its edits survive a merge into a corrected page", async () => {
  const old = await editedWell();
  const backup = { project: old.workspace.forDownload(), path: "/backup.html" };
  old.edits.discard();
  const copy = old.browser.open(backup);
  copy.replace(GAME, "-= 3", "-= 4");
  await copy.shows("Level 20");
  const tab = old.browser.open(await correctedPage(old.page, GAME, CORRECTED));
  tab.press("Merge them");
  expect(tab.text(GAME)).toMatch(/water: 20[\s\S]*water -= 4/);
});

describe("a change follows a file that the other side has renamed", () => {
  const [SHOP, CARDS] = ["content/shop/game.yaml", "content/shop/cards.csv"];
  const PROJECT = {
    [SHOP]: `${HEAD}kinds: { Card: { table: cards, fields: { cost: int } } }
data: { cards: cards.csv }
opening: { say: "Imp costs {cards['Imp'].cost}" }
`,
    [CARDS]: "name,cost\nImp,1\nOrc,2\n",
  };

  test("the student's, when the teacher renames the sheet", async () => {
    const old = await tabOn(PROJECT);
    old.replace(CARDS, "Imp,1", "Imp,10");
    renameSync(join(old.page.folder, CARDS), join(old.page.folder, "content/shop/deck.csv"));
    const tab = old.reload(await correctedPage(old.page, SHOP, PROJECT[SHOP].replace("cards.csv", "deck.csv")));
    await tab.shows("Imp costs 10");
    expect([tab.text(CARDS), tab.edits.work.value.conflicts]).toEqual([undefined, []]);
  });

  test("the teacher's, with any new file, when the student renames the game", async () => {
    const old = await tabOn(PROJECT);
    rename(old.workspace, SHOP, "content/mine/game.yaml");
    await correctedPage(old.page, "content/shop/more.yaml", "format: 1\nstate: { gold: 3 }\n");
    const tab = old.reload(await correctedPage(old.page, CARDS, PROJECT[CARDS].replace("Imp,1", "Imp,7")));
    await tab.shows("Imp costs 7");
    expect([...tab.edits.files.value.keys()].sort()).toEqual(
      ["cards.csv", "game.yaml", "more.yaml"].map((name) => `content/mine/${name}`),
    );
    expect(tab.edits.work.value.conflicts).toEqual([]);
  });

  test("but not a new file that only takes a deleted one's place", async () => {
    const old = await tabOn(WELL_PROJECT);
    const mine = ["content/well/mods/mine.yaml", "state: { water: 77 }\n"];
    old.edits.apply([[DEEP, null], mine]);
    const tab = old.reload(await correctedPage(old.page, DEEP, "state: { water: 200 }\n"));
    expect([tab.text(mine[0]), tab.edits.work.value.conflicts]).toMatchObject([mine[1], [{ path: DEEP }]]);
  });
});

describe("what version 0.1 stored", () => {
  /** This was copied from a browser that had opened WELL_PROJECT at the path /PAGE. Never rewrite it. */
  const RELEASED = JSON.parse(read("test/workbench/released-storage.json"));

  async function openWithIt(files, path) {
    const browser = new FakeBrowser();
    Object.assign(browser.localStorage, RELEASED.localStorage);
    const page = await pageOf(files);
    return browser.open({ ...page, path }, RELEASED.sessionStorage);
  }

  test("opens whole: the edits, conflict copies, game and opened zip", async () => {
    const tab = await openWithIt(WELL_PROJECT, "/PAGE");
    await tab.shows("Water: 74.");
    expect(tab.session.selection.value.mods).toEqual(["content/well/mods/mine.yaml"]);
    expect(tab.text(`conflicts/1/${GAME}`)).toContain("water: 20");
    expect(tab.text(GAME)).toContain("water: 30");
    expect(tab.edits.work.value.deleted).toContainEqual([DEEP, WELL_PROJECT[DEEP]]);
    tab.projects.show(tab.projects.others.find(({ project }) => project.name === "spring.zip").project);
    await tab.shows("Bubbling.");
  });

  test("has no copy of a page's files, so a corrected page compares the edits whole", async () => {
    const tab = await openWithIt({ ...WELL_PROJECT, [GAME]: CORRECTED }, "/PAGE");
    await tab.shows("Water: 74.");
    const { deleted, conflicts } = tab.edits.work.value;
    expect(deleted).toContainEqual([DEEP, WELL_PROJECT[DEEP]]);
    expect(conflicts).toEqual([{ path: GAME, earlier: expect.stringContaining("water: 30"), current: CORRECTED }]);
  });

  test("for other files at another path is offered, with its game", async () => {
    const tab = await openWithIt({ ...WELL_PROJECT, [GAME]: CORRECTED }, "/elsewhere.html");
    tab.press("Merge them");
    await tab.shows("Water: 74.");
  });
});
