import { browserTest, pageFor } from "./browser.js";
import { WELL_PROJECT } from "./games.js";

browserTest("F2 renames in every file, refuses a clash, and is undone as a whole", async (open) => {
  const bench = await open(await pageFor(WELL_PROJECT));
  const rename = async (name) => {
    await bench.field("New name").fill(name);
    await bench.keys.press("Enter");
  };
  await bench.goToEndOf("draw:");
  await bench.keys.press("ArrowLeft");
  await bench.keys.press("F2");
  await rename("rest");
  await bench.shows(".objection", "'rest' is already an action");
  await bench.isAccessible("dialog");
  await rename("pull");
  await bench.shows("body", "Renamed draw to pull in 3 files.");
  await bench.shows(".cm-content", "pull:");
  await bench.keys.press("ControlOrMeta+z");
  await bench.shows(".cm-content", "draw:");

  await bench.goToEndOf("rest:");
  await bench.keys.press("ArrowLeft");
  await bench.keys.press("F2");
  await rename("nap");
  await bench.shows("body", "Renamed rest to nap in 3 files.");
  await bench.press("Test 1 passed");
  await bench.button("Undo").last().click();
  await bench.shows(".cm-content", "rest:");
});
