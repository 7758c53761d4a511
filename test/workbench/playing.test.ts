import { createServer } from "node:http";
import { expect, onTestFinished } from "vitest";
import { cli, HEAD, read } from "../helpers.js";
import { browserTests, PHONE, pageFor, soon } from "./browser.js";
import { HUNCH, WELL_PROJECT } from "./games.js";

const test = browserTests();

test("a seed gives the command line's game against a bot, from a static host, and undo takes back the reply", async (open) => {
  const html = read(await pageFor({}, ["connect-four", "--play-only"]));
  const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(html));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => void server.close().closeAllConnections());
  const bench = await open(`http://127.0.0.1:${server.address().port}/`);
  await bench.press("New game");
  await bench.field("Seed").fill("7");
  await bench.press("Start");
  await bench.field("Yellow").selectOption("search");
  await bench.press("drop 4");
  await bench.shows(".log", "Yellow drops");
  await bench.field("Command").fill("drop 4");
  await bench.keys.press("Enter");
  const { stdout } = await cli("play connect-four --seed 7 --against search", { input: "drop 4\ndrop 4\n" });
  await soon(() => bench.text(".log li > pre")).toBe(stdout.replace(/^> .*\n/gm, "").trim());
  expect(await bench.text(".board dl mark")).toContain("4");
  await bench.press("Undo");
  await soon(() => bench.page.locator(".log li").count()).toBe(3);
  const later = await open(bench.page.url());
  await soon(() => later.page.locator(".log li").count()).toBe(3);
  expect(html).not.toContain('id="workbench"');
  await bench.isAccessible();
});

test("a seat's secrets are nowhere on the play screen until all is asked for", async (open) => {
  const bench = await open(await pageFor({ "game.yaml": HUNCH }));
  const screen = () => bench.page.locator(".play").innerHTML();
  await bench.press("add 1");
  await bench.shows(".turn", "Hand over");
  await bench.page.locator(".command").last().click();
  await bench.shows(".why", "would show secrets");
  expect(await screen()).toContain("4712");
  expect(await screen()).not.toContain("9035");
  await bench.press("Hide my secrets");
  await bench.shows(".turn", "The secrets are hidden.");
  expect(await screen()).not.toMatch(/471[12]|9035|>add 1<\/b>/);
  await bench.press("I am Bob");
  await bench.shows(".board", "Mine: 9035");
  expect(await screen()).not.toMatch(/471[12]|>add 1<\/b>/);
  await bench.field("See all").check();
  await bench.shows(".log", "[to Ann] Yours is 4712.");
});

test("a broken edit leaves the last sound game playable, even after a reload", async (open) => {
  const bench = await open(await pageFor(WELL_PROJECT));
  await bench.replaceLine("water: 10", "water: 50");
  await bench.shows(".board", "Level 50");
  await bench.replaceLine("- water -= 3", "- water -= [");
  await bench.shows(".in-play", "Playing the last rules that worked.");
  await bench.press("draw");
  await bench.shows(".log", "Water: 47.");
  await bench.page.reload();
  await bench.shows(".in-play", "Playing the last rules that worked.");
  await bench.press("draw");
  await bench.shows(".log", "Water: 4.");
});

test("rules that run on and on freeze nothing, and give way to the next edit", async (open) => {
  const bench = await open(await pageFor(WELL_PROJECT));
  await bench.press("draw");
  // Each command's work has a limit, but two hundred views near that limit take a long time.
  const slow = "{len([a for a in range(2000) for b in range(2000) if str(a * b) == 'x'])}";
  const views = Array.from({ length: 200 }, (_, i) => `  slow_${i}: { say: "${slow}" }\n`);
  await bench.replaceLine("views:", `views:\n${views.join("")}`);
  await bench.shows(".play .callout", "The rules are taking a long time.");
  await bench.press("Help", "Close");
  await bench.press("Revert");
  await bench.press("draw");
  await bench.shows(".log", "Water: 4.");
  await bench.button("Test 1 passed").waitFor();
});

test("content stays text", async (open) => {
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
  await bench.press("Balance", "Simulate");
  await bench.shows(".report table", evil);
  expect(await bench.page.locator("#app :is(img, script)").count()).toBe(0);
  const copy = await open(await bench.download("Workbench"));
  await copy.shows(".files", "<b>&amp;.yaml");
});

test("the keyboard alone plays, mends a slip, and leaves the editor", async (open) => {
  const bench = await open(await pageFor(WELL_PROJECT));
  const focused = () => bench.page.evaluate("document.activeElement.textContent");
  await bench.button("draw").waitFor();
  await bench.keys.press("Alt+3");
  await soon(focused).toBe("draw");
  for (const level of [7, 4, 1, -2]) {
    await bench.keys.press("Enter");
    await bench.shows(".board", `Level ${level}`);
  }
  await soon(focused).toBe("rest");
  await bench.keys.press("Alt+2");
  await bench.page.locator(".editor .cm-focused").waitFor();
  await bench.keys.press("Control+End");
  await bench.keys.insertText("score: buckts\n");
  await bench.shows(".cm-lintRange-error", "buckts");
  await bench.keys.press("F8");
  await bench.keys.press("Control+.");
  await bench.shows(".editor", "score: buckets");
  await bench.keys.press("Escape");
  await bench.keys.press("Escape");
  await bench.keys.press("Tab");
  expect(await bench.page.evaluate("document.activeElement.closest('.editor')")).toBe(null);
});

test(
  "every screen and dialog works on a phone, in the dark",
  async (open) => {
    const bench = await open(await pageFor({ ...WELL_PROJECT, "content/other/game.yaml": HEAD }, ["well", "other"]));
    await bench.button("draw").tap();
    await bench.shows(".log", "Water: 7.");
    expect(await bench.page.evaluate("getComputedStyle(document.documentElement).colorScheme")).toBe("dark");
    for (const screen of ["Play", "Files", "Edit", "Test 1 passed", "Balance", "Simulate"]) {
      await bench.press(screen);
      if (screen === "Simulate") await bench.shows(".report", "1,000 games");
      await bench.isAccessible();
    }
    for (const dialog of ["Open", "Download", "Help"]) {
      await bench.press(dialog);
      await bench.isAccessible();
      await bench.press("Close");
    }
    await bench.press("Dark colours");
    expect(await bench.page.evaluate("getComputedStyle(document.documentElement).colorScheme")).toBe("light");
  },
  { ...PHONE, colorScheme: "dark" },
);
