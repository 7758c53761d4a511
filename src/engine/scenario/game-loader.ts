/** Loads games by name or path, each distinct one once. */

import { ContentLoader, type LoadRequest } from "../content/load.js";
import type { Setting } from "../content/merge/settings.js";
import { namingNeededMods } from "../content/needed-mod.js";
import { digest, type Mapping } from "../content/nodes.js";
import { CURRENT_EDITION, type Edition } from "../model/edition.js";
import { CompiledGame } from "../play/compiled-game.js";
import { getOrAdd } from "../problems/groups.js";
import { LruCache } from "../problems/lru-cache.js";
import type { Problem } from "../problems/problem.js";
import { ContentError, contentError, Problems, warningOf } from "../problems/problems.js";
import { labelledText, type SourceText } from "../problems/source-text.js";
import { quote, series } from "../problems/words.js";
import { fallsBackToShipped, findGame, findMod, lookForMod } from "../project/find.js";
import { ownGameNames } from "../project/project.js";
import type { Reader } from "../project/reader.js";

/** A name or a path, and the folder from which it was given. */
export interface Reference {
  readonly name: SourceText;
  readonly from: string;
}

/** How a game was asked for, which is what a save or a recorded scenario writes down. */
export interface GameSpec {
  readonly game: Reference;
  /** Whether a scenario names the game, where otherwise a command or a program does. */
  readonly isInScenario?: boolean;
  readonly mods: readonly Reference[];
  /** Mods written inline, and settings. */
  readonly given: readonly Mapping[];
}

/** The whole game that a save holds. */
export interface SavedRules {
  readonly root: Mapping;
  readonly edition: Edition;
}

export interface LoadedGame {
  readonly game: CompiledGame;
  readonly spec: GameSpec;
  /** The game's own, and any about how it was asked for. */
  readonly warnings: readonly Problem[];
}

/** A name or a path from a flag or an argument, which problems call by `label`. */
export function referenceTo(label: string, name: string): Reference {
  return { name: labelledText(label, name), from: "." };
}

export function specNamed(label: string, game: string): GameSpec {
  return { game: referenceTo(label, game), mods: [], given: [] };
}

/** `--mod` and `--set`, which apply after a scenario's own. */
export interface ModsAndSettings {
  readonly mods: readonly Reference[];
  readonly settings: readonly Setting[];
}

export const NO_MODS_OR_SETTINGS: ModsAndSettings = { mods: [], settings: [] };

/** A loaded game with other values for some variables or fields. */
export function withSettings({ game, spec, warnings }: LoadedGame, settings: readonly Setting[]): LoadedGame {
  const changed = game.with(settings);
  return { game: changed.game, spec: { ...spec, given: [...spec.given, ...changed.mods] }, warnings };
}

/** What a snapshot was made from, as far as it can still be found. */
function partsOf(
  reader: Reader,
  { mods, given }: GameSpec,
  game: string,
): { game: string; mods: Array<string | Mapping> } {
  return {
    game,
    mods: [...mods.flatMap(({ name, from }) => lookForMod(reader, name.text, game, from) ?? []), ...given],
  };
}

/** A game, with the mods that its settings stand for. */
type Compiled = Omit<LoadedGame, "spec"> & { readonly settings: readonly Mapping[] };

/** A suite may have thousands of distinct games, which would not all fit in memory. */
const MOST_KEPT = 32;

export class GameLoader {
  private readonly loader: ContentLoader;
  private readonly found = new Map<string, string>();
  private readonly ownGames = new Map<string, readonly string[]>();
  private readonly kept = new LruCache<Compiled | ContentError>(MOST_KEPT);

  constructor(readonly reader: Reader) {
    this.loader = new ContentLoader(reader);
  }

  /**
   * Throws a ContentError. A `snapshot` is loaded in place of all that `spec` names.
   * Scenarios with the same `given` share a game, whose positions are then the first one's; `fresh` avoids that.
   */
  load(
    spec: GameSpec,
    modsAndSettings: ModsAndSettings,
    options: { snapshot?: SavedRules; fresh?: boolean } = {},
  ): LoadedGame {
    const { snapshot, fresh } = options;
    const locate = (key: string, { name, from }: Reference, find: () => string): string =>
      getOrAdd(this.found, `${key}\n${from}\n${name.text}`, find);
    const folder = (): string => locate("", spec.game, () => findGame(this.reader, spec.game.name, spec.game.from));
    const pathOf = (mod: Reference): string =>
      locate(folder(), mod, () => findMod(this.reader, mod.name, folder(), mod.from));
    const game = snapshot?.root ?? folder();
    const fallback = typeof game === "string" ? this.checkFallback(spec, game) : [];
    const edition = snapshot?.edition ?? CURRENT_EDITION;
    const mods = [...(snapshot ? [] : [...spec.mods.map(pathOf), ...spec.given]), ...modsAndSettings.mods.map(pathOf)];
    const parts = [snapshot?.root.source.file ?? game, ...mods].map((part) =>
      typeof part === "string" ? part : digest(part),
    );
    const key = JSON.stringify([parts, modsAndSettings.settings]);
    let result = fresh ? undefined : this.kept.get(key);
    try {
      const madeFrom = snapshot && (() => partsOf(this.reader, spec, folder()));
      const request = { game, mods, settings: modsAndSettings.settings, madeFrom };
      result ??= namingNeededMods(this.reader, request, (one) => this.compile(one, edition));
    } catch (error) {
      if (!(error instanceof ContentError) || spec.given.length > 0) throw error;
      result = error;
    }
    this.kept.set(key, result);
    if (result instanceof ContentError) throw result;
    const whole = {
      ...spec,
      mods: [...spec.mods, ...modsAndSettings.mods],
      given: [...spec.given, ...result.settings],
    };
    return { game: result.game, spec: whole, warnings: [...fallback, ...result.warnings] };
  }

  private compile(request: LoadRequest, edition: Edition): Compiled {
    const problems = new Problems(edition.waived);
    const [definition, settings] = this.loader.load(request, problems);
    const game = new CompiledGame(definition, problems, edition);
    return { game, settings, warnings: game.warnings };
  }

  /**
   * When a copy of a shipped game is renamed, its old name would go on working, but for the shipped game. In a scenario
   * that is an error, as it would pass and test nothing. Whoever has just typed the name is only told.
   */
  private checkFallback({ game: { name, from }, isInScenario }: GameSpec, folder: string): Problem[] {
    const { reader } = this;
    if (!fallsBackToShipped(reader, name.text, from, folder)) return [];
    const own = getOrAdd(this.ownGames, from, () => ownGameNames(reader, from));
    if (own.length === 0) return [];
    const message = `${quote(name.text)} is the game shipped with Rulebook; this project has ${series(own.map(quote), "and")}`;
    const hint = `If your game was renamed, give its new name. If you mean the shipped game, give its path: ${folder}`;
    const report = { code: "shipped-game", at: name, message, hint } as const;
    if (isInScenario) throw contentError(report);
    return [warningOf(report)];
  }
}
