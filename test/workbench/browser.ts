/**
 * Opens the real page in Chromium. Every test fails on a console error or a request. Each page costs about a second, so
 * logic that needs no browser is tested with tab.ts instead.
 */
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { expect, onTestFinished, test } from "vitest";
import { findChromium, launchChromium, NO_BROWSER } from "../../scripts/chromium.js";
import { cli, folderWith, read } from "../helpers.js";
import { sized } from "../size.js";

export const IS_THOROUGH = sized(false, true);
const PATIENCE = { timeout: 30_000, interval: 100 };

/** This is longer than the pause between the two halves of a double tap. */
export const PAUSE_MS = 600;

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

/** Like `expect`, for what the page shows sooner or later. */
export const soon = (look) => expect.poll(look, PATIENCE);

/** Writes a page for a project with these files, and gives its path. */
export async function pageFor(files, flags = []) {
  const cwd = folderWith(files);
  expect(await cli(["workbench", ...flags], { cwd })).toMatchObject({ status: 0 });
  return join(cwd, "workbench.html");
}

/** Serves a page over HTTP, and gives its address. Any other path gives an empty page. */
export async function hosted(path) {
  const server = createServer(({ url }, response) =>
    response.setHeader("content-type", "text/html").end(url === "/" ? read(path) : '<link rel="icon" href="data:,">'),
  );
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

class Bench {
  constructor(page) {
    this.page = page;
    this.keys = page.keyboard;
    this.clock = page.clock;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(...names) {
    for (const name of names) await this.click(this.button(name));
  }

  /** The cards or cells whose accessible name starts with this title. */
  spot(title) {
    return this.page.locator(".board").getByRole("button", { name: new RegExp(`^${title}(,|$)`) });
  }

  /** A key between two clicks tells the page that they are no double click. */
  async click(locator) {
    await this.keys.press("Shift");
    await locator.click();
  }

  /** Stops the page's clock, so that time passes only by `clock.fastForward`. It needs the option `hasClock`. */
  async stopClock() {
    await this.clock.pauseAt((await this.page.evaluate("Date.now()")) + 5000);
  }

  /** Two quick taps in one place. The second comes as soon as the page shows what came of the first. */
  async doubleTap(name, selector, words) {
    await this.button(name).waitFor();
    await this.clock.fastForward(PAUSE_MS);
    const { x, y, width, height } = await this.button(name).boundingBox();
    const point = [x + width / 2, y + height / 2];
    await this.page.touchscreen.tap(...point);
    await this.shows(selector, words);
    await this.page.touchscreen.tap(...point);
    await this.settle();
    await this.clock.fastForward(PAUSE_MS);
  }

  /** Waits until the workers have answered all that they were asked. It needs the option `hasClock`. */
  settle() {
    return soon(() => this.page.evaluate("openCalls")).toBe(0);
  }

  /** Moves the clock on until this tab is no longer read-only. It needs the option `hasClock`. */
  waitForLock() {
    const hasLock = () => this.clock.fastForward(500).then(() => this.button("Take over").isHidden());
    return soon(hasLock).toBe(true);
  }

  /** Playwright loses track of a page that Back restores, so this gives a function that runs a script in it. */
  async goBack() {
    const devTools = await this.page.context().newCDPSession(this.page);
    await this.page.evaluate("history.back()");
    return async (expression) => (await devTools.send("Runtime.evaluate", { expression })).result.value;
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true }).filter({ visible: true });
  }

  /** What is on show in the elements that fit a selector. */
  async text(selector) {
    return (await this.page.locator(selector).allInnerTexts()).join("\n");
  }

  shows(selector, words) {
    return soon(() => this.text(selector))[typeof words === "string" ? "toContain" : "toMatch"](words);
  }

  /** Puts the cursor at the end of the line that has these words. */
  async goToEndOf(words) {
    await this.page.locator(".editor .cm-line", { hasText: words }).first().click();
    await this.keys.press("End");
  }

  async replaceLine(words, text) {
    await this.goToEndOf(words);
    await this.keys.press("Shift+Home");
    await this.keys.insertText(text);
  }

  async addFile(kind, name, text) {
    await this.press("New file");
    await this.field("Name").fill(name);
    await this.field("Kind").selectOption({ label: kind });
    await this.press("Add");
    await this.page.locator(".editor .cm-focused").waitFor();
    if (text === undefined) return;
    await this.keys.insertText(text);
  }

  async download(what) {
    await this.press("Download");
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(what)]);
    const path = join(folderWith(), file.suggestedFilename());
    await file.saveAs(path);
    return path;
  }

  /** Fails on a page that is too wide. With THOROUGH, it also fails on a serious finding of axe in a part of the page. */
  async isAccessible(part = "html") {
    expect(await this.page.evaluate("document.documentElement.scrollWidth - innerWidth")).toBeLessThanOrEqual(0);
    if (!IS_THOROUGH) return;
    if (!(await this.page.evaluate("'axe' in window"))) await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(`axe.run("${part}", { resultTypes: ["violations"] })`);
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  }
}

/** Counts the messages to workers that have no answer yet. */
const COUNT_CALLS = `window.openCalls = 0;
  Worker = class extends Worker {
    constructor(url) { super(url); this.addEventListener("message", () => openCalls--); }
    postMessage(...args) { openCalls++; super.postMessage(...args); }
  };`;

/** All test files of one process share a browser, which Playwright ends with the process. */
let launching = null;

/**
 * Like `test`, but its function is handed `open(path, tab?)`, which loads a page. New tabs share a browser profile, which
 * `options` sets up. `before` is a script that runs before each page, and `hasClock` lets the test move the pages' time.
 * A test that `isSlow` runs only with THOROUGH, so its logic needs a test that has no browser too.
 */
export function browserTest(name, run, { before, hasClock, isSlow, ...options } = {}) {
  if (isSlow && !IS_THOROUGH) return;
  test(name, { timeout: 120_000 }, async ({ skip }) => {
    const executablePath = findChromium({ prefersShell: true });
    if (!executablePath) return process.env.CI ? expect.fail(NO_BROWSER) : skip(NO_BROWSER);
    launching ??= launchChromium({
      executablePath,
      args: ["--enable-bfcache"],
      ignoreDefaultArgs: ["--disable-back-forward-cache"],
    });
    // A click waits for its target to stop moving.
    const usual = { viewport: { width: 1280, height: 720 }, reducedMotion: sized("reduce", "no-preference") };
    const context = await (await launching).newContext({ ...usual, ...options });
    onTestFinished(() => context.close());
    context.setDefaultTimeout(PATIENCE.timeout);
    if (before) await context.addInitScript(before);
    if (hasClock) await Promise.all([context.clock.install(), context.addInitScript(COUNT_CALLS)]);
    const [faults, pages] = [[], new Set()];
    context.on("console", (message) => faults.push(`console: ${message.text()}`));
    context.on("weberror", (error) => faults.push(`error: ${error.error().stack}`));
    context.on("request", (request) => {
      if (!pages.has(request.url()) && !/^(blob|data):/.test(request.url())) faults.push(`request: ${request.url()}`);
    });
    await run(async (path, page) => {
      const url = path.startsWith("http:") ? path : pathToFileURL(path).href;
      pages.add(url);
      const bench = new Bench(page ?? (await context.newPage()));
      await bench.page.goto(url);
      return bench;
    });
    expect(faults).toEqual([]);
  });
}
