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
    worker: partOfPage("worker"),
    player: partOfPage("player"),
    workbench: partOfPage("workbench"),
  };
}

export function projectOfPage(): PageProject {
  return JSON.parse(partOfPage("project"));
}

/** A short name for some files, under which the browser keeps what belongs to them. */
export function idOf(files: PageProject["files"]): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  const text = files.flat().join("\0");
  for (let i = 0; i < text.length; i++) {
    low = Math.imul(low ^ text.charCodeAt(i), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x85ebca6b);
  }
  return (high >>> 0).toString(36) + (low >>> 0).toString(36);
}
