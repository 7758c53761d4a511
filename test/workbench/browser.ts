/** Opens the real page in Chromium. Every test fails on a console error, a request, or a serious axe finding. */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { findChromium, launchChromium, NO_BROWSER } from "../../scripts/chromium.js";
import { cli, folderWith } from "../helpers.js";

const PATIENCE = { timeout: 30_000 };

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

/** Like `expect`, for what the page shows sooner or later. */
export const soon = (look) => expect.poll(look, PATIENCE);

/** Writes a page for a project with these files, and gives its path. */
export async function pageFor(files, flags = []) {
  const cwd = folderWith(files);
  expect(await cli(["workbench", ...flags], { cwd })).toMatchObject({ status: 0 });
  return join(cwd, "workbench.html");
}

class Bench {
  constructor(page) {
    this.page = page;
    this.keys = page.keyboard;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(...names) {
    for (const name of names) await this.click(this.button(name));
  }

  /** A click that is meant. Close to the last one, it first waits until it cannot be half of a double click. */
  async click(locator) {
    await locator.hover();
    const { x, y, width, height } = await locator.boundingBox();
    const [last, point] = [this.lastPoint, [x + width / 2, y + height / 2]];
    if (last && Math.hypot(point[0] - last[0], point[1] - last[1]) < 20) await this.page.waitForTimeout(600);
    this.lastPoint = point;
    await locator.click();
  }

  /** Two quick taps in one place. The second comes as soon as the page shows what came of the first. */
  async doubleTap(name, selector, words) {
    await this.page.waitForTimeout(600);
    const { x, y, width, height } = await this.button(name).boundingBox();
    const [point, arrives] = [[x + width / 2, y + height / 2], this.page.locator(selector, { hasText: words })];
    await this.page.touchscreen.tap(...point);
    await arrives.waitFor();
    await this.page.touchscreen.tap(...point);
    await this.page.waitForTimeout(600);
  }

  async rename(path) {
    await this.press("Rename");
    await this.field("Path").fill(path);
    await this.keys.press("Enter");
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

  async isAccessible() {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate("axe.run({ resultTypes: ['violations'] })");
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    expect(await this.page.evaluate("document.documentElement.scrollWidth - innerWidth")).toBeLessThanOrEqual(0);
  }
}

/** Gives a `test` whose function is handed `open(path)`. Its tabs share one browser profile, which `options` sets up. */
export function browserTests() {
  let launching = null;
  afterAll(async () => (await launching)?.close());
  return (name, run, { before, ...options } = {}) =>
    test(name, { timeout: 120_000 }, async ({ skip }) => {
      if (!findChromium()) return process.env.CI ? expect.fail(NO_BROWSER) : skip(NO_BROWSER);
      launching ??= launchChromium();
      const context = await (await launching).newContext({ viewport: { width: 1440, height: 900 }, ...options });
      onTestFinished(() => context.close());
      context.setDefaultTimeout(PATIENCE.timeout);
      if (before) await context.addInitScript(before);
      const [slips, pages] = [[], new Set()];
      context.on("console", (message) => slips.push(`console: ${message.text()}`));
      context.on("weberror", (error) => slips.push(`error: ${error.error().stack}`));
      context.on("request", (request) => {
        if (!pages.has(request.url()) && !/^(blob|data):/.test(request.url())) slips.push(`request: ${request.url()}`);
      });
      await run(async (path) => {
        const url = path.startsWith("http:") ? path : pathToFileURL(path).href;
        pages.add(url);
        const page = await context.newPage();
        await page.goto(url);
        return new Bench(page);
      });
      expect(slips).toEqual([]);
    });
}
