/** The library. Every export is a promise to those who use it. */
import type { Setting, SettingValue } from "./content/settings.js";
import { Match as EngineMatch } from "./engine/match.js";
import { type Plain, toPlain } from "./formula/literals.js";
import type { Term } from "./formula/term.js";
import { disk } from "./node/disk.js";
import type { Problem } from "./problems/problem.js";
import { writtenAs } from "./problems/written.js";
import { type Extras, Games, type Loaded, withSettings } from "./scenario/games.js";
import { resultOf, type ScenarioResult } from "./scenario/result.js";
import { Run } from "./scenario/run.js";
import { readScenario } from "./scenario/scenario.js";
import { writeSave } from "./scenario/write.js";

export { Fault } from "./problems/fault.js";
export { ContentError } from "./problems/problems.js";
export type { Problem, ScenarioResult };

export interface LoadOptions {
  /** Names in the game's `mods` folder, or paths. */
  readonly mods?: readonly string[];
  /** Other starts for some of the game's variables. */
  readonly set?: Readonly<Record<string, SettingValue>>;
}

export interface StartOptions extends Pick<LoadOptions, "set"> {
  /** Read as text. The default is 0. */
  readonly seed?: string | number;
}

export interface Game {
  readonly title: string;
  readonly warnings: readonly Problem[];
  /** Plays the opening. It throws a Fault if a rule fails, and a ContentError for a bad `set`. */
  start(options?: StartOptions): Match;
}

export interface Reply {
  readonly outcome: string;
  readonly refused: boolean;
  readonly lines: string[];
  /** With a built-in refusal: what was wrong. */
  readonly hint?: string;
}

export interface Match {
  readonly transcript: string[];
  readonly ending: string | null;
  readonly winner: string | null;
  /** It throws a Fault, and changes nothing, if a rule fails. */
  send(command: string): Reply;
  /** An entity is given as its key, and `none` as null. It throws a ContentError for a bad formula. */
  evaluate(formula: string): Plain;
  legalMoves(): string[];
  /** Takes back the last move, and tells whether there was one. */
  undo(): boolean;
  /** The save, as YAML text. */
  save(): string;
}

function settingsOf(set: LoadOptions["set"] = {}): Setting[] {
  return Object.entries(set).flatMap(([name, value]) => (value === undefined ? [] : [{ label: "set", name, value }]));
}

function extrasOf({ mods = [], set }: LoadOptions): Extras {
  return { mods: mods.map((mod) => ({ name: writtenAs("mods", mod), from: "." })), settings: settingsOf(set) };
}

function start({ game, origin }: Loaded, seed: string, formulas: Map<string, Term>): Match {
  const match = new EngineMatch(game, { seed });
  return {
    get transcript() {
      return [...match.transcript];
    },
    get ending() {
      return match.ending;
    },
    get winner() {
      return match.machine.winner;
    },
    send(command) {
      const { outcome, refused, lines, hint } = match.send(command);
      return { outcome, refused, lines: [...lines], ...(hint ? { hint } : {}) };
    },
    evaluate(formula) {
      const term = formulas.get(formula) ?? game.formula(writtenAs("evaluate", formula));
      formulas.set(formula, term);
      return toPlain(match.evaluate(term), term.type);
    },
    legalMoves: () => match.legalMoves(),
    undo: () => match.undo() !== undefined,
    save: () => writeSave(origin, match, { reader: disk }),
  };
}

/** `game` is a name or the path of a folder. It throws a ContentError, with `problems`, if the content is invalid. */
export async function loadGame(game: string, options: LoadOptions = {}): Promise<Game> {
  const origin = { game: { name: writtenAs("loadGame", game), from: "." }, mods: [], given: [] };
  const loaded = new Games(disk).load(origin, extrasOf(options));
  const formulas = new Map<string, Term>();
  return {
    title: loaded.game.title,
    warnings: loaded.game.warnings,
    start({ seed = 0, set } = {}) {
      const changed = withSettings(loaded, settingsOf(set));
      return start(changed, String(seed), changed.game === loaded.game ? formulas : new Map());
    },
  };
}

/** Gives what `run --json` prints. It throws a ContentError if the scenario or its game is invalid. */
export async function runScenario(path: string, options: LoadOptions & StartOptions = {}): Promise<ScenarioResult> {
  const scenario = readScenario(disk, path);
  const { game } = new Games(disk).load(scenario.origin, extrasOf(options), { snapshot: scenario.snapshot });
  return resultOf(new Run(scenario, game, { seed: options.seed?.toString() }));
}
