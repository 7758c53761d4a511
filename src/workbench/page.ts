/** Puts the page together as one HTML file. The command line uses this, and so does the page's own Download. */

import type { Selection } from "./session/selection.js";

/** The build makes these. Each part but the policy becomes the text of the element whose id is the part's name. */
export interface PageParts {
  /** The content security policy forbids the network, and any script but these. */
  readonly policy: string;
  readonly style: string;
  readonly licences: string;
  /** A worker's script is `engine`, and then the part for play alone or the part with all the tools. */
  readonly engine: string;
  readonly playWorker: string;
  readonly worker: string;
  /** These are the scripts of a page for play alone, and of the whole workbench. */
  readonly player: string;
  readonly workbench: string;
}

export interface PageProject {
  /**
   * In a workbench, this is the same in every version of one project, so that edits can follow it from page to page.
   * In a page to play, it is the version of the files from which the game was merged.
   */
  readonly identity: string;
  readonly files: ReadonlyArray<readonly [path: string, text: string]>;
  /** The games, each with the mods that start switched on. The page opens on the first. */
  readonly games: readonly Selection[];
  /** Only a page to play has this. */
  readonly settled?: Settled;
}

/** What the opening screen of a page to play does not ask. */
export interface Settled {
  readonly against?: string;
  readonly as?: string;
  /** The variables whose values are merged into the game. */
  readonly answered: readonly string[];
}

/** A workbench carries the player's scripts as text, so that it can write a page for play alone. */
export function pageHtml(parts: PageParts, project: PageProject): string {
  const isPlayOnly = project.settled !== undefined;
  const script = (id: string, text: string, type?: string): string =>
    `<script id="${id}"${type ? ` type="${type}"` : ""}>${text}</script>`;
  return [
    '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
    `<meta id="policy" http-equiv="Content-Security-Policy" content="${parts.policy}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">',
    '<title>Rulebook</title><link rel="icon" href="data:,">',
    `<style id="style">${parts.style}</style></head>`,
    '<body><div id="app"></div><noscript>This page needs JavaScript, with which it runs the game.</noscript>',
    script("project", JSON.stringify(project).replaceAll("<", "\\u003c"), "application/json"),
    script("licences", parts.licences, "text/plain"),
    script("engine", parts.engine, "text/plain"),
    script("playWorker", parts.playWorker, "text/plain"),
    script("player", parts.player, isPlayOnly ? undefined : "text/plain"),
    ...(isPlayOnly ? [] : [script("worker", parts.worker, "text/plain"), script("workbench", parts.workbench)]),
    "</body></html>\n",
  ].join("\n");
}
