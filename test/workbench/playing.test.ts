import { expect } from "vitest";
import { cli } from "../helpers.js";
import { browserTest, hosted, PHONE, pageFor, soon } from "./browser.js";
import { WELL_PROJECT } from "./games.js";

browserTest(
  "a seed gives the command line's game against a bot, from a static host, and undo takes back the reply",
  async (open) => {
    const path = await pageFor({}, ["connect-four"]);
    const bench = await open(await hosted(path));
    await bench.press("New game");
    await bench.field("Seed").fill("7");
    await bench.press("Start");
    await bench.field("Yellow").selectOption("search");
    await bench.click(bench.spot("4, 6"));
    await bench.shows(".log", "Yellow drops");
    await bench.field("Command").fill("drop 4");
    await bench.keys.press("Enter");
    const { stdout } = await cli("play connect-four --seed 7 --against search", { input: "drop 4\ndrop 4\n" });
    await soon(() => bench.text(".log li > pre")).toBe(stdout.replace(/^> .*\n/gm, "").trim());
    expect(await bench.page.locator(".cell[data-changed]").count()).toBe(2);
    await bench.press("Undo");
    await soon(() => bench.page.locator(".log li").count()).toBe(3);
    await bench.isAccessible();
  },
);

browserTest(
  "in a browser that forbids storage, rules that run on and on freeze nothing, and give way to the next edit",
  async (open) => {
    const bench = await open(await pageFor(WELL_PROJECT));
    await bench.shows("#app > .callout", "cannot store your edits");
    await bench.isAccessible("#app > .callout");
    await bench.press("draw");
    // Each command's work has a limit, but fifty views near that limit take a long time.
    const slow = "{len([a for a in range(2000) for b in range(2000) if str(a * b) == 'x'])}";
    const views = Array.from({ length: 50 }, (_, i) => `  slow_${i}: { say: "${slow}" }\n`);
    await bench.replaceLine("views:", `views:\n${views.join("")}`);
    await soon(async () => {
      await bench.clock.fastForward(1000);
      return bench.text(".play .callout");
    }).toContain("The rules are taking a long time.");
    await bench.press("Revert");
    await bench.press("draw");
    await bench.shows(".log", "Water: 4.");
    await bench.button("Test 1 passed").waitFor();
  },
  {
    hasClock: true,
    before: `for (const area of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, area, { get() { throw new DOMException("", "SecurityError"); } });`,
  },
);

browserTest("content stays text", async (open) => {
  const evil = "</script><img src=x onerror=console.log(1)><!--<script>";
  const text = JSON.stringify(evil);
  const game = `format: 1
title: ${text}
about: ${text}
kinds: { Thing: { table: things, fields: { uses: { type: int, default: 0 } } } }
data: { things: { ${text}: {}, __proto__: {} } }
actions:
  use:
    help: ${text}
    takes: { thing: Thing }
    do: [thing.uses += 1]
    say: "{thing}"
`;
  const files = { "content/a/game.yaml": game, "content/a/mods/<b>&amp;.yaml": `about: ${text}\n` };
  const bench = await open(await pageFor(files));
  await bench.page.locator(".group button").first().click();
  await bench.shows(".log li > pre", evil);
  expect(await bench.page.title()).toContain(evil);
  await bench.press("Balance", "Ask something else");
  await bench.field("Games").fill("2");
  await bench.page.locator(".balance").getByLabel("Moves").fill("2");
  await bench.press("Simulate");
  await bench.shows(".report table", evil);
  expect(await bench.page.locator("#app :is(img, script)").count()).toBe(0);
  await bench.shows(".files", "<b>&amp;.yaml");
});

browserTest(
  "every screen and dialog works on a phone, in the dark",
  async (open) => {
    const other = { "content/other/game.yaml": "format: 1\ntitle: Other\n", "scenarios/other/a.yaml": "game: other\n" };
    const bench = await open(await pageFor({ ...WELL_PROJECT, ...other }, ["well", "other"]));
    await bench.button("draw").tap();
    await bench.shows(".log", "Water: 7.");
    expect(await bench.page.evaluate("getComputedStyle(document.documentElement).colorScheme")).toBe("dark");
    for (const screen of ["Play", "Files", "Edit", "Test 1 passed", "Balance", "Ask something else", "Simulate"]) {
      if (screen === "Simulate") await bench.page.locator(".balance").getByLabel("Moves").fill("5");
      await bench.press(screen);
      if (screen === "Simulate") await bench.shows(".report", "1,000 games");
      await bench.isAccessible();
    }
    for (const dialog of ["Open", "Download", "Help"]) {
      await bench.press(dialog);
      if (dialog === "Download") await bench.shows("dialog .callout", "Other has 1 failing scenario.");
      await bench.isAccessible("dialog");
      await bench.press("Close");
    }
    await bench.press("Dark colours");
    expect(await bench.page.evaluate("getComputedStyle(document.documentElement).colorScheme")).toBe("light");
  },
  { ...PHONE, colorScheme: "dark", isSlow: true },
);
