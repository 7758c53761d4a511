import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { findChromium, launchChromium, NO_BROWSER } from "../scripts/chromium.js";
import { rounded, roundsOf, rulebook, scratch } from "./measure.js";

/** Runs in the page before all else. `drawn` gives the time of the frame after a test first holds. */
function watchPage() {
  window.drawn = (holds) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!holds()) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    });
  window.playable = window.drawn(() => document.querySelector(".table [aria-disabled=false], .start"));
  for (const type of ["keydown", "pointerup"])
    addEventListener(type, ({ timeStamp }) => Object.assign(window, { pressedAt: timeStamp }), true);
}

const middle = (times) => Math.round(times.toSorted((a, b) => a - b)[times.length >> 1]);
const row = (what, times) => ({ what, "median, ms": middle(times), "slowest, ms": Math.round(Math.max(...times)) });

/** Each page has a new browser, so that nothing is compiled already. */
async function inPage(path, work) {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.addInitScript(watchPage);
    await page.goto(pathToFileURL(path).href);
    return await work(page);
  } finally {
    await browser.close();
  }
}

async function startUp(what, path) {
  const times = [];
  for (let i = 0; i < roundsOf(7); i++) times.push(await inPage(path, (page) => page.evaluate("playable")));
  return { ...row(what, times), MB: rounded(statSync(path).size / 1e6) };
}

/** From a key to the frame that shows what came of it. The scenarios are still running again after the key before. */
async function keyToScreen(page, key, holds) {
  await page.evaluate(`void (window.shown = drawn(() => ${holds}))`);
  await page.keyboard.press(key);
  const time = await page.evaluate("shown.then((at) => at - pressedAt)");
  await page.waitForTimeout(300);
  return time;
}

async function edits(page) {
  for (const move of ["hire Ganfrank", ...Array(29).fill("meet 1")]) {
    await page.getByLabel("Command").fill(move);
    await page.keyboard.press("Enter");
  }
  await page.locator(".cm-line", { hasText: "treasury: 1000" }).click();
  await page.keyboard.press("End");
  const [replays, problems] = [[], []];
  const has = (selector) => `document.querySelector("${selector}")`;
  for (let i = 0; i < 10; i++) {
    replays.push(await keyToScreen(page, "0", has(".diverged")));
    replays.push(await keyToScreen(page, "Backspace", `!${has(".diverged")}`));
    problems.push(
      await keyToScreen(page, ":", `${has(".cm-lintRange-error, .cm-lintPoint")} && ${has(".problems li")}`),
    );
    await keyToScreen(page, "Backspace", `!${has(".problems li")}`);
  }
  return [
    row("a key, to 30 moves of Champions played again", replays),
    row("a key, to its problem underlined", problems),
  ];
}

/** From a tap on a card to the frame that shows its move. The bot's moves in between are not timed. */
async function taps(page) {
  await page.getByRole("button", { name: "Play", exact: true }).click();
  const times = [];
  for (let i = 0; i < 12; i++) {
    const next = page.locator(".table button[aria-disabled=false]").first();
    await next.waitFor();
    await page.keyboard.press("Shift");
    const entries = 'document.querySelectorAll(".said p").length';
    await page.evaluate(`void (window.entries = ${entries}, window.shown = drawn(() => ${entries} > entries))`);
    await next.click();
    times.push(await page.evaluate("shown.then((at) => at - pressedAt)"));
  }
  return row("a tap in Night Market, to its move on the table", times);
}

export async function workbench() {
  if (!findChromium()) return [{ what: NO_BROWSER }];
  const [whole, alone] = ["whole.html", "alone.html"].map((name) => join(scratch([]), name));
  rulebook(["workbench", "--out", whole]);
  rulebook(["workbench", "deck-builder", "--play-only", "--out", alone]);
  return [
    await startUp("opening all the shipped games, until a move can be made", whole),
    await startUp("opening Night Market to play alone, until its opening screen", alone),
    await inPage(alone, taps),
    ...(await inPage(whole, edits)),
  ];
}
