/** What the server asks of its workers: all the work that runs a game's rules, and so may take long. */

import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { distinct, type Problem } from "../engine/problems/problem.js";
import { GameLoader, NO_MODS_OR_SETTINGS, referenceTo } from "../engine/scenario/game-loader.js";
import { testScenario } from "../engine/scenario/golden.js";
import { writeUpdate } from "../node/write.js";
import { checkGames } from "../tools/check/check.js";
import { staleWarnings } from "../tools/check/stale-scenarios.js";
import { type GameOutline, outlineOf } from "../workbench/project/outline.js";
import { gameProblems } from "../workbench/session/suite-view.js";
import { type Asked, askedOf } from "./answers.js";
import { Files, type OpenTexts } from "./files.js";
import { type Home, homeOf } from "./home.js";
import { failureMarks, type Mark, problemMark } from "./marks.js";
import { inlayHints, references, renamable, rename } from "./names.js";

/** The problems of only what a file is a part of: its game, its game with this mod, or this scenario. */
async function ownProblems({ reader, game, mods, file, isScenario }: Home): Promise<readonly Problem[]> {
  if (isScenario) return staleWarnings(new GameLoader(reader), file);
  const path = (one: string): string => reader.relative(undefined, one);
  const modsAndSettings = { mods: mods.map((mod) => referenceTo("--mod", path(mod))), settings: [] };
  return (await checkGames(reader, [path(game)], { modsAndSettings, gamesOnly: true })).problems;
}

/** Groups files by their projects, each with the games that use any of those files. */
function projectsOf(files: Files, uris: readonly string[]): Array<{ homes: Home[]; games: GameOutline[] }> {
  const all = uris.flatMap((uri) => homeOf(files, uri) ?? []);
  return [...new Set(all.map(({ root }) => root))].map((root) => {
    const homes = all.filter((home) => home.root === root);
    const isUsed = (one: GameOutline): boolean =>
      homes.some(({ game, file }) => one.folder === game || one.files.includes(file));
    return { homes, games: outlineOf(homes[0].reader).filter(isUsed) };
  });
}

/** Lets a question be sent to a worker, as a URI and the open texts. There is no answer for a file that is not ours. */
function remote<Args extends unknown[], T>(answer: (asked: Asked, ...args: Args) => T) {
  return (texts: OpenTexts, uri: string, ...args: Args): T | undefined => {
    const asked = askedOf(new Files(texts), uri);
    return asked && answer(asked, ...args);
  };
}

export class Service {
  readonly references = remote(references);
  readonly renamable = remote(renamable);
  readonly rename = remote(rename);
  readonly inlayHints = remote(inlayHints);

  /** The files as the last whole check, or the last run of scenarios, read them. */
  private seen: Files | undefined;
  private running = new AbortController();

  hasChanged(): boolean {
    return this.seen?.hasChanged() ?? false;
  }

  /** Stops a whole check that is under way. */
  stop(): void {
    this.running.abort();
  }

  /** The quick check after a keystroke, which gives the marks of that file alone. */
  async checkFile(texts: OpenTexts, uri: string): Promise<Mark[]> {
    const files = new Files(texts);
    const home = homeOf(files, uri);
    if (!home) return [];
    return (await ownProblems(home))
      .map((problem) => problemMark(files, home, problem))
      .filter((mark) => mark.uri === uri);
  }

  /** Checks the games of all open files, with their mods and scenarios. The answer is undefined if it was stopped. */
  async checkAll(texts: OpenTexts): Promise<Mark[] | undefined> {
    this.running = new AbortController();
    const { signal } = this.running;
    const files = new Files(texts);
    this.seen = files;
    const marks: Mark[] = [];
    for (const { homes, games } of projectsOf(files, [...texts.keys()])) {
      const found: Array<readonly Problem[]> = [];
      // A rename opens many files of one game, and one check serves them all.
      const checks = new Map(
        homes.map((home) => [home.isScenario ? home.file : [home.game, ...home.mods].join("\0"), home]),
      );
      for (const home of checks.values()) {
        // This pause lets a call of `stop` in.
        await setImmediate();
        if (!signal.aborted) found.push(await ownProblems(home));
      }
      for (const game of games)
        found.push(await gameProblems({ reader: homes[0].reader, writeUpdate }, game, { signal }));
      marks.push(...distinct(found.flat()).map((problem) => problemMark(files, homes[0], problem)));
    }
    // Two checks may reach one file by different paths, as for a game outside `content`.
    const unique = new Map(marks.map((mark) => [JSON.stringify([mark.uri, mark.diagnostic]), mark]));
    return signal.aborted ? undefined : [...unique.values()];
  }

  /** Runs the scenarios of these files' games, as they are saved. An invalid game is left to the check. */
  test(uris: readonly string[]): Mark[] {
    const files = new Files(new Map());
    this.seen = files;
    return projectsOf(files, uris).flatMap(({ homes, games }) => {
      const loader = new GameLoader(homes[0].reader);
      const open = homes.filter(({ isScenario }) => isScenario).map(({ file }) => file);
      return [...new Set([...open, ...games.flatMap(({ scenarios }) => scenarios)])].flatMap((file) =>
        failureMarks(files, homes[0], testScenario(loader, file, { modsAndSettings: NO_MODS_OR_SETTINGS })),
      );
    });
  }

  /** Records a transcript as `test --update` does, if it is still the one that was `shown`. It returns any warnings. */
  accept(uri: string, shown: string): string[] {
    const home = homeOf(new Files(new Map()), uri);
    const options = { modsAndSettings: NO_MODS_OR_SETTINGS, update: true };
    const { update, problems = [] } = home ? testScenario(new GameLoader(home.reader), home.file, options) : {};
    if (!home || !update || update.text !== shown)
      return ["The scenario's result has changed, so nothing was written."];
    writeUpdate(resolve(home.root, home.file), { ...update, file: resolve(home.root, update.file) });
    return problems.filter(({ code }) => code === "now-refused").map(({ message }) => message);
  }
}
