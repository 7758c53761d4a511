/** The page as one file. The command line writes it, and so does the page itself. */

import { ContentError } from "../engine/problems/problems.js";
import type { Packed } from "./project/pack.js";
import type { PlaySetup } from "./session/play-record.js";
import type { Selection } from "./session/selection.js";

/** What the build makes. Each but the policy is the text of the element that has its name as id. */
export interface PageParts {
  /** The content security policy, which forbids the network, and any script but these. */
  readonly policy: string;
  readonly style: string;
  readonly licences: string;
  readonly worker: string;
  /** The play screen alone, and the whole workbench. */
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
  /** Each game, with the mods that start switched on. The first is open. */
  readonly games: readonly Selection[];
  /** Who starts at each seat of the first game: a bot, or null for a person. */
  readonly bots?: PlaySetup["bots"];
}

/** A game with errors can have a workbench, in which to mend them. For play alone, it throws a ContentError. */
export function pageProjectOf({ identity, files, games, problems }: Packed, isPlayOnly: boolean): PageProject {
  if (isPlayOnly && problems.some(({ severity }) => severity === "error")) throw new ContentError(problems);
  return { identity, files: [...files], games: games.map(({ folder, mods }) => ({ game: folder, mods })) };
}

/** A workbench carries the player's script as text, so that it can write a page for play alone. */
export function pageHtml(parts: PageParts, project: PageProject, isPlayOnly: boolean): string {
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
    script("worker", parts.worker, "text/plain"),
    script("player", parts.player, isPlayOnly ? undefined : "text/plain"),
    ...(isPlayOnly ? [] : [script("workbench", parts.workbench)]),
    "</body></html>\n",
  ].join("\n");
}
