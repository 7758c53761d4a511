// The browser in which the tests and the benchmark open the workbench.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

export const NO_BROWSER = "No browser was found. Install Chromium, or give its path in RULEBOOK_CHROMIUM.";

/** The headless shell is Chromium without its own interface. It opens a page with half the work, which suits tests. */
export function findChromium({ prefersShell = false } = {}) {
  const { RULEBOOK_CHROMIUM, PATH = "" } = process.env;
  const names = prefersShell ? ["chromium-headless-shell", ...NAMES] : NAMES;
  const onPath = names.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return (RULEBOOK_CHROMIUM ? [RULEBOOK_CHROMIUM] : onPath).find((path) => existsSync(path));
}

export function launchChromium({ args = [], ...options } = {}) {
  const quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath: findChromium(), args: [...quiet, ...args], ...options });
}
