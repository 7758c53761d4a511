/** Turns a draft into a scenario and its golden file. The name and the `about` come from the rules that it tests. */

import { isSimultaneous } from "../../../engine/model/model.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import { addTo } from "../../../engine/problems/groups.js";
import type { Source } from "../../../engine/problems/place.js";
import { unlessInvalid } from "../../../engine/problems/problems.js";
import { series } from "../../../engine/problems/words.js";
import { baseName } from "../../../engine/project/files.js";
import { findGame, lookForMod } from "../../../engine/project/find.js";
import { goldenPath } from "../../../engine/project/golden-path.js";
import type { Reader } from "../../../engine/project/reader.js";
import {
  type GameLoader,
  type GameSpec,
  type LoadedGame,
  NO_MODS_OR_SETTINGS,
  withSettings,
} from "../../../engine/scenario/game-loader.js";
import { Run } from "../../../engine/scenario/run.js";
import { parseScenario, type Scenario } from "../../../engine/scenario/scenario.js";
import { textOf } from "../../../engine/scenario/transcript.js";
import { type ScriptStep, writeScenario } from "../../../engine/scenario/write.js";
import { settingsOf } from "../fuzzer/cells.js";
import { endIn, outcomeIn, seatIn } from "../fuzzer/plan-runner.js";
import type { Draft } from "./goal.js";

const MOST_NAME_LENGTH = 40;

/** Lists the rules that a draft tests, starting with the one that has most of its goals. */
function partsOf({ goals }: Draft): string[] {
  const counts = new Map<string, number>();
  for (const { part } of goals) counts.set(part, (counts.get(part) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a).map(([part]) => part);
}

/** Splits "action hire" into "action" and "hire", or "the start of gold" into "start of" and "gold". */
function split(part: string): { sort: string; name: string } {
  const [, sort = "", name] = /^(?:the )?(\S+ (?:of|that \S+) |\S+ )?(.*)$/s.exec(part) ?? [];
  return { sort: sort.trim(), name };
}

function pluralOf(sort: string): string {
  return sort.replace(/^(?!seen_by |\S+ that )\S+/, "$&s");
}

function aboutOf(parts: readonly string[]): string {
  const bySort = new Map<string, string[]>();
  for (const { sort, name } of parts.map(split)) addTo(bySort, sort, name);
  const groups = [...bySort].flatMap(([sort, names]) =>
    sort === ""
      ? names.map((name) => `the ${name}`)
      : `the ${names.length > 1 ? pluralOf(sort) : sort} ${series(names, "and")}`,
  );
  const mark = [...bySort.values()].some(({ length }) => length > 2) ? ";" : ",";
  return `Pins ${groups.map((group, i) => (i > 0 && i === groups.length - 1 ? `and ${group}` : group)).join(`${mark} `)}.`;
}

function slugOf(text: string): string {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return [...words.join("-")].slice(0, MOST_NAME_LENGTH).join("");
}

/** Refers to each of the game's own mods by name and not by path, so that the scenario can be moved. */
function withModsByName(spec: GameSpec, reader: Reader): GameSpec {
  const folder = findGame(reader, spec.game.name, spec.game.from);
  const mods = spec.mods.map(({ name, from }) => {
    const [byPath, byName] = [name.text, baseName(name.text)].map((text) => lookForMod(reader, text, folder, from));
    return { from, name: byPath === byName ? { ...name, text: baseName(name.text) } : name };
  });
  return { ...spec, mods };
}

/** Names a scenario for its mods and its first two rules, as in `campaign-hire-and-meet`. */
function nameFor(parts: readonly string[], { spec }: LoadedGame): string {
  const mods = spec.mods.map(({ name }) => slugOf(baseName(name.text)));
  const rules = [...new Set(parts.map((part) => slugOf(split(part).name.replace(/^.*\./, "")) || "rules"))];
  return [...mods, rules.slice(0, 2).join("-and-")].join("-");
}

function stepsOf({ recording: { plan, replies } }: Draft, { model, seatNames }: CompiledGame): ScriptStep[] {
  const isSealable = isSimultaneous(model);
  const steps: ScriptStep[] = [];
  for (const [i, { command, bot, rolls }] of plan.steps.entries()) {
    const last = steps.at(-1);
    const seat = seatIn(replies[i + 1]);
    const as = seat === undefined ? undefined : seatNames[seat];
    if (bot === undefined) steps.push({ as, command, rolls, outcome: outcomeIn(replies[i + 1]), isSealable });
    else if (last?.bot !== bot || as !== undefined || rolls.length > 0 || last.rolls?.length)
      steps.push({ as, bot, rolls, moves: 1 });
    else steps[steps.length - 1] = { bot, moves: (last.moves ?? 1) + 1 };
  }
  return steps;
}

/** A scenario that passes, as files and as it is loaded from them. */
export interface ScenarioFiles {
  readonly scenario: Source;
  readonly golden: Source;
  readonly parsed: Scenario;
  readonly game: CompiledGame;
}

export interface Destination {
  readonly games: GameLoader;
  readonly folder: string;
  /** The files that were generated before, and are not written yet. */
  readonly earlier: readonly Source[];
}

/** Adds a number to a name that is taken, as in `hire-2`. Case is ignored, since some disks ignore it. */
function freePath(stem: string, { games: { reader }, folder, earlier }: Destination): string {
  const paths = [
    ...reader.list(folder).map((name) => reader.resolve(folder, name)),
    ...earlier.map(({ file }) => file),
  ];
  const taken = new Set(paths.map((path) => path.toLowerCase()));
  for (let number = 1; ; number++) {
    const name = number === 1 ? stem : `${stem}-${number}`;
    const path = reader.resolve(folder, name);
    const isTaken = ["yaml", "yml", "txt"].some((ending) => taken.has(`${path}.${ending}`.toLowerCase()));
    // A file called game.yaml would make a game of its folder.
    if (name !== "game" && !isTaken) return `${path}.yaml`;
  }
}

/** Returns undefined if the scenario, once it is really loaded, fails or adds a warning. */
export function filesFor(draft: Draft, loaded: LoadedGame, destination: Destination): ScenarioFiles | undefined {
  const { games, folder } = destination;
  const { plan, replies } = draft.recording;
  const parts = partsOf(draft);
  const file = freePath(nameFor(parts, loaded), destination);
  const { endings } = loaded.game.model;
  const end = endIn(replies[replies.length - 1]);
  const ending = endings.length > 0 ? end.ending : undefined;
  const winner = end.winner ?? (endings.some(({ name, winner }) => winner && name === ending) ? "none" : undefined);
  const script = {
    about: aboutOf(parts),
    seed: plan.seed,
    rolls: plan.rolls,
    steps: stepsOf(draft, loaded.game),
    ending,
    winner,
  };
  return unlessInvalid(() => {
    const { spec } = withSettings(loaded, settingsOf(plan.start));
    const source = {
      file,
      text: writeScenario(withModsByName(spec, games.reader), script, { reader: games.reader, folder }),
    };
    const parsed = parseScenario(source, folder);
    const { game } = games.load(parsed.spec, NO_MODS_OR_SETTINGS);
    const { failures, transcript } = new Run(parsed, game);
    if (failures.length > 0 || game.warnings.length > loaded.game.warnings.length) return undefined;
    return { scenario: source, golden: { file: goldenPath(file), text: textOf(transcript) }, parsed, game };
  });
}
