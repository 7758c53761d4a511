/** Validates games, each of their mods, and a whole project's scenarios. */

import { distinct, type Problem } from "../../engine/problems/problem.js";
import { ContentError } from "../../engine/problems/problems.js";
import { findGame } from "../../engine/project/find.js";
import { modsOf } from "../../engine/project/kinds.js";
import { projectHere } from "../../engine/project/project.js";
import type { Reader } from "../../engine/project/reader.js";
import { suiteUnder } from "../../engine/scenario/find-scenarios.js";
import {
  GameLoader,
  type LoadedGame,
  type ModsAndSettings,
  referenceTo,
  specNamed,
} from "../../engine/scenario/game-loader.js";
import { type ProgressOptions, workThrough } from "../common/progress.js";
import { layoutWarnings } from "./layout-faults.js";
import { staleWarnings } from "./stale-scenarios.js";

/** What `check --json` prints. */
export interface CheckReport {
  readonly problems: readonly Problem[];
  /** Only `strict` adds this. It is true if everything was checked, and there is neither an error nor a warning. */
  readonly ok?: boolean;
  readonly interrupted?: true;
}

interface CheckRequest extends ProgressOptions {
  readonly modsAndSettings: ModsAndSettings;
  /** Leaves out the games' other mods, and the scenarios. */
  readonly gamesOnly?: boolean;
}

/** A game with some mods. It has `loaded` only if it is valid. */
export interface CheckedVariant {
  readonly name: string;
  readonly mods: readonly string[];
  readonly loaded?: LoadedGame;
}

export interface CheckResult {
  readonly variants: readonly CheckedVariant[];
  readonly problems: readonly Problem[];
  readonly interrupted: boolean;
}

/** If no game is named, this checks the project that the working folder is in. */
export async function checkGames(
  reader: Reader,
  named: readonly string[],
  request: CheckRequest,
): Promise<CheckResult> {
  const { modsAndSettings, gamesOnly } = request;
  const games = new GameLoader(reader);
  const variants: CheckedVariant[] = [];
  const found: Array<readonly Problem[]> = [];

  const load = (name: string, mods: ModsAndSettings["mods"]): LoadedGame | undefined => {
    let loaded: LoadedGame | undefined;
    try {
      loaded = games.load(specNamed("GAME", name), { ...modsAndSettings, mods });
      found.push(loaded.warnings, layoutWarnings(loaded.game));
    } catch (error) {
      if (!(error instanceof ContentError)) throw error;
      found.push(error.problems);
    }
    variants.push({ name, mods: mods.map((mod) => mod.name.text), loaded });
    return loaded;
  };

  const checkGame = (name: string): void => {
    const loaded = load(name, modsAndSettings.mods);
    if (!loaded || gamesOnly || modsAndSettings.mods.length > 0) return;
    const folder = findGame(reader, loaded.spec.game.name, ".");
    for (const mod of modsOf(reader, folder)) load(name, [referenceTo("--mod", mod)]);
  };

  const project = named.length === 0 ? projectHere(reader) : undefined;
  const folders = project && !gamesOnly && reader.kindOf(project.scenarios) === "folder" ? [project.scenarios] : [];
  const { scenarios, orphans } = suiteUnder(reader, folders);
  const jobs = [
    ...(project?.games ?? named).map((name) => () => checkGame(name)),
    ...scenarios.map((file) => () => found.push(staleWarnings(games, file))),
  ];
  const finished = await workThrough(jobs, request, (job) => job());
  return { variants, problems: distinct([...found.flat(), ...orphans]), interrupted: !finished };
}

export function checkReport({ problems, interrupted }: CheckResult, strict = false): CheckReport {
  return {
    problems,
    ...(strict && { ok: problems.length === 0 && !interrupted }),
    ...(interrupted && { interrupted }),
  };
}
