import { expect } from "vitest";
import { browserTest, PAUSE_MS, PHONE, pageFor } from "./browser.js";
import { HUNCH, WELL_PROJECT } from "./games.js";

browserTest(
  "a page is handed over with no secret on it, and no double tap or repeated Enter shows the next seat's",
  async (open) => {
    const bench = await open(await pageFor({ "game.yaml": HUNCH }));
    const screen = () => bench.page.locator(".play").innerHTML();
    await bench.press("add 1");
    await bench.shows(".turn", "Hand over");
    await bench.click(bench.page.locator(".command").last());
    await bench.shows(".why", "would show secrets");
    expect(await screen()).toContain("4712");
    expect(await screen()).not.toContain("9035");
    await bench.stopClock();
    await bench.doubleTap("Hide my secrets", ".turn", "The secrets are hidden.");
    expect(await screen()).not.toMatch(/471[12]|9035|>add 1<\/b>/);
    await bench.button("I am Bob").tap();
    await bench.shows(".board", "Mine: 9035");
    expect(await screen()).not.toMatch(/471[12]|>add 1<\/b>/);

    await bench.clock.fastForward(PAUSE_MS);
    await bench.button("add 1").focus();
    await bench.keys.down("Enter");
    await bench.shows(".turn", "Hide my secrets");
    await bench.clock.fastForward(PAUSE_MS);
    await bench.keys.down("Enter");
    await bench.keys.up("Enter");
    await bench.settle();
    expect(await bench.text(".turn")).toContain("Hide my secrets");
    await bench.clock.fastForward(PAUSE_MS);
    await bench.keys.press("Enter");
    await bench.shows(".turn", "I am Ann");
    await bench.keys.press("Enter");
    await bench.settle();
    expect(await bench.text(".turn")).toContain("The secrets are hidden.");

    // The guard does not stop a press that is far from the last one.
    await bench.button("Players and more").tap();
    await bench.field("See all").check();
    await bench.shows(".log", "[to Ann] Yours is 4712.");
  },
  { ...PHONE, hasClock: true },
);

browserTest(
  "a control that stays put takes every press, and a double press accepts once and deletes one file",
  async (open) => {
    const bench = await open(await pageFor(WELL_PROJECT));
    await bench.button("draw").click({ clickCount: 3 });
    await bench.shows(".board", /Level 1$/m);
    await bench.replaceLine("water: 10", "water: 20");
    await bench.press("Test 1 failed");
    await bench.button("Accept scenarios/well/once.yaml").dblclick();
    await bench.shows(".verdict", "1 passed, 0 failed");
    await bench.shows(".messages", /^Accepted 1 scenario\./);
    await bench.press("deep.yaml");
    await bench.stopClock();
    await bench.doubleTap("Delete", ".file-bar", "game.yaml");
    expect(await bench.text(".deleted li span")).toBe("deep.yaml");
  },
  { hasTouch: true, hasClock: true },
);
