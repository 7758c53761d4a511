/** Reads back what `pageHtml` wrote. */
import type { PageParts, PageProject } from "./page.js";

export function partOfPage(id: keyof PageParts | "project"): string {
  const element = document.getElementById(id);
  return element?.getAttribute("content") ?? element?.textContent ?? "";
}

export function partsOfPage(): PageParts {
  return {
    policy: partOfPage("policy"),
    style: partOfPage("style"),
    licences: partOfPage("licences"),
    engine: partOfPage("engine"),
    playWorker: partOfPage("playWorker"),
    worker: partOfPage("worker"),
    player: partOfPage("player"),
    workbench: partOfPage("workbench"),
  };
}

export function workerScript(): string {
  return partOfPage("engine") + (partOfPage("worker") || partOfPage("playWorker"));
}

export function projectOfPage(): PageProject {
  return JSON.parse(partOfPage("project"));
}
