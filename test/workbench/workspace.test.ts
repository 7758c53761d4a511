import { describe, expect, test } from "vitest";
import { withEarlierGame, withSample } from "../../src/workbench/session/play-record.js";
import { rename, whyNotRenamed } from "../../src/workbench/state/renaming.js";
import { HEAD } from "../helpers.js";
import { DEEP, GAME, HUNCH, WELL_PROJECT } from "./games.js";
import { soon, tabOn } from "./tab.js";

const problemsOf = (tab) => tab.workspace.testing.problems.value.map(({ message }) => message);
const suiteOf = ({ workspace: { testing } }) =>
  testing.isRunning.value ? undefined : testing.suite.value.result.value;

test("a broken edit leaves the last working game playable, even after a reload", async () => {
  let tab = await tabOn(WELL_PROJECT);
  tab.replace(GAME, "water: 10", "water: 50");
  await tab.shows("Level 50");
  tab.replace(GAME, "-= 3", "-= [");
  await tab.send("draw");
  await tab.shows("Water: 47.");
  tab = tab.reload();
  await tab.send("draw");
  await tab.shows("Water: 4.");
  expect(tab.session.checked.value.broken.at.file).toBe(GAME);
});

test("the page follows a game that is renamed or deleted", async () => {
  const tab = await tabOn({ ...WELL_PROJECT, "content/yard/game.yaml": HEAD });
  const { workspace, session } = tab;
  session.switchMod(DEEP, true);
  await tab.send("draw");
  rename(workspace, GAME, "content/spring/game.yaml");
  await tab.send("draw");
  await tab.shows("Level 94");
  expect(workspace.file.value).toBe("content/spring/game.yaml");
  workspace.delete(workspace.file.value);
  await soon(() => tab.told).toContain("There is no game in content/spring any more");
  await soon(() => workspace.file.value).toBe("content/yard/game.yaml");
  workspace.delete(workspace.file.value);
  await soon(() => session.games.value.all).toEqual([]);
  workspace.restore(tab.edits.work.value.deleted.find(([path]) => path.includes("spring")));
  await tab.shows("Level 94");
});

test("a file that nothing would read is refused, or named", async () => {
  const tab = await tabOn(WELL_PROJECT);
  tab.edits.apply([["content/well/pails.csv", ""]]);
  await soon(() => problemsOf(tab)).toEqual(["pails.csv is not read, as no 'data' names it"]);
  expect(whyNotRenamed(tab.workspace, DEEP, "deep.yaml")).toContain("A mod is found only under content/well/mods/.");
  expect(whyNotRenamed(tab.workspace, DEEP, "content/well/mods/deep.csv")).toContain("ends in .yaml");
});

test("a kept game names its seats, and can be accepted when it ends in another way", async () => {
  const [game, kept] = ["content/hunch/game.yaml", "scenarios/hunch/kept.yaml"];
  const tab = await tabOn({ [game]: HUNCH });
  await tab.settle();
  await tab.session.change({ seesAll: true });
  await tab.send("add 1", "add 2", "add 1");
  tab.edits.apply(await tab.session.ask((service) => service.asScenario(kept, "")));
  tab.replace(game, "turns == 6 and total > 0", "turns == 2");
  await soon(() => suiteOf(tab)?.causes).toMatchObject([{ scenarios: [{ file: kept, hasNewOutcomes: true }] }]);
  await tab.workspace.testing.accept([kept]);
  await soon(() => suiteOf(tab)).toMatchObject({ passed: [kept], causes: [] });
  expect(tab.text(kept)).toMatch(/as: Bob[\s\S]*outcome: game_over[\s\S]*ending: over/);
});

test("the game in progress survives a sample game, and closing the tab", async () => {
  const tab = await tabOn(WELL_PROJECT);
  await tab.send("draw");
  tab.session.restart(withSample(tab.session.playing.value.record, { seed: "1", steps: [{ command: "rest" }] }));
  await tab.shows("You rest.");
  const later = tab.browser.open(tab.page);
  await later.shows("You rest.");
  later.session.restart(withEarlierGame(later.session.playing.value.record));
  await later.shows("Level 7");
});

describe("no text is lost", () => {
  test("by an Undo that comes late", async () => {
    const tab = await tabOn(WELL_PROJECT);
    tab.edits.apply([["content/well/mods/better.yaml", "state: { water: 77 }\n"]]);
    tab.workspace.delete(DEEP);
    rename(tab.workspace, "content/well/mods/better.yaml", DEEP);
    tab.press("Undo");
    expect(tab.told).toContain("These have changed since");
    expect(tab.text(DEEP)).toContain("water: 77");
  });

  test("by restoring a file whose name is taken", async () => {
    const tab = await tabOn(WELL_PROJECT);
    tab.workspace.delete(DEEP);
    tab.edits.apply([[DEEP, "state: { water: 77 }\n"]]);
    for (const words of ["water: 100", "water: 77"]) {
      tab.workspace.restore(tab.edits.work.value.deleted[0]);
      expect(tab.text(DEEP)).toContain(words);
    }
  });

  test("by deleting a scenario and reloading: it comes back with its golden file", async () => {
    let tab = await tabOn(WELL_PROJECT);
    await tab.settle();
    tab.workspace.delete("scenarios/well/once.yaml");
    expect(tab.text("scenarios/well/once.txt")).toBeUndefined();
    tab = tab.reload();
    tab.workspace.restore(tab.edits.work.value.deleted[0]);
    expect(tab.edits.work.value).toMatchObject({ changes: [], deleted: [] });
  });

  test("in silence when the storage fills up", async () => {
    const tab = await tabOn(WELL_PROJECT);
    tab.browser.localStorage.setFull(true);
    tab.replace(GAME, "water: 10", "water: 20");
    expect(tab.edits.storingFailed.value).toBe(true);
    tab.browser.localStorage.setFull(false);
    tab.replace(GAME, "buckets: 0", "buckets: 1");
    expect(tab.edits.storingFailed.value).toBe(false);
    await tab.reload().shows("Level 20");
  });

  test("when an opened project is opened again, or the storage is cleared", async () => {
    const zip = await (await tabOn(WELL_PROJECT)).zip();
    const tab = await tabOn({ "game.yaml": HEAD });
    await tab.openZip(zip);
    tab.replace(GAME, "water: 10", "water: 20");
    await tab.openZip(zip);
    expect(tab.told).toContain("Your earlier edits to it are still here.");
    tab.clearStorage();
    await tab.reload().shows("Level 20");
  });

  test("by discarding the edits to a backup zip of the page's own project", async () => {
    const tab = await tabOn(WELL_PROJECT);
    const zip = await tab.zip();
    tab.replace(GAME, "water: 10", "water: 20");
    await tab.openZip(zip);
    await tab.shows("Level 10");
    tab.replace(GAME, "water: 10", "water: 30");
    tab.edits.discard();
    tab.projects.show(tab.projects.own);
    await tab.shows("Level 20");
  });
});
