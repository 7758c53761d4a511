import { findChromium, NO_BROWSER } from "../../scripts/chromium.js";

/** Runs once before all tests, where no reporter can hide it. */
export function setup() {
  if (!findChromium({ prefersShell: true }))
    console.warn(`${NO_BROWSER} The workbench's tests ${process.env.CI ? "fail" : "are skipped"}.`);
}
