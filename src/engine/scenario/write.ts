/** Writes matches down: as saves, and as short scenarios. */

import { withoutRepeatedOverrides } from "../content/merge/settings.js";
import { expand } from "../content/merge/shorthands.js";
import { type Entry, entriesOf, type Mapping, type Node, withEntries } from "../content/nodes.js";
import { toYaml } from "../content/yaml/print.js";
import type { CompiledGame } from "../play/compiled-game.js";
import type { MatchRunner } from "../play/match-runner.js";
import type { PlayedCommand } from "../play/played-command.js";
import type { Seating } from "../play/seating.js";
import { getOrAdd } from "../problems/groups.js";
import { indent } from "../problems/show.js";
import { doubleQuoted, quoteIfNeeded } from "../problems/yaml-quoting.js";
import { isBareName } from "../project/files.js";
import { fallsBackToShipped, lookForGame, lookForMod } from "../project/find.js";
import { ownGameNames } from "../project/project.js";
import type { Reader } from "../project/reader.js";
import type { GameSpec, Reference } from "./game-loader.js";
import { transcriptBlock } from "./transcript.js";

/** Where a file is going, so that the paths in it lead from there. With no folder they are absolute. */
export interface Destination {
  readonly reader: Reader;
  readonly folder?: string;
}

/** Writes a text as one YAML value. One that has an operator in it, such as `gold == 3`, is always quoted. */
function yamlValue(text: string): string {
  return /[()%+=*]/.test(text) ? doubleQuoted(text) : quoteIfNeeded(text);
}

/** A name stays a name if it means the same from the new folder. */
function nameOrPath({ name, from }: Reference, to: Destination, look: (from: string) => string | undefined): string {
  const found = look(from);
  if (isBareName(name.text) && (to.folder === undefined || found === undefined || found === look(to.folder)))
    return name.text;
  const path = to.reader.relative(to.folder, found ?? to.reader.resolve(from, name.text));
  return isBareName(path) ? `./${path}` : path;
}

/** One mod that does what two do, for the settings that go after a scenario's `given`. */
function overlay(below: Mapping, above: Mapping): Mapping {
  const changed = entriesOf<Node>(above).map(({ key, value: node }): Entry => {
    const old = below.entries.get(key.text)?.value;
    return { key, value: old?.is === "map" && node.is === "map" ? overlay(old, node) : node };
  });
  return withEntries(below, ...changed);
}

/** The YAML of one mod that does what all of these do. */
function asOneMod(mods: readonly Mapping[]): string {
  const joined = mods.map((mod) => expand(mod)).reduce((all, mod) => overlay(withoutRepeatedOverrides(all, mod), mod));
  return toYaml(joined, undefined, true);
}

/** In a project with games of its own, a scenario can name a shipped game only by its path. */
function gameInScenario(game: Reference, to: Destination): string {
  const { reader, folder } = to;
  const name = gameInSave(game, to);
  const found = lookForGame(reader, game.name.text, game.from);
  if (folder === undefined || found === undefined || !isBareName(name)) return name;
  const needsPath = fallsBackToShipped(reader, name, folder, found) && ownGameNames(reader, folder).length > 0;
  return needsPath ? reader.relative(folder, found) : name;
}

function gameInSave(game: Reference, to: Destination): string {
  return nameOrPath(game, to, (from) => lookForGame(to.reader, game.name.text, from));
}

/** What follows the line that names the game. */
function header({ game, mods, given }: GameSpec, seed: string, to: Destination): string {
  const { reader } = to;
  const folder = lookForGame(reader, game.name.text, game.from) ?? game.from;
  const names = mods.map((mod) =>
    yamlValue(nameOrPath(mod, to, (from) => lookForMod(reader, mod.name.text, folder, from))),
  );
  return [
    names.length > 0 ? `mods: [${names.join(", ")}]\n` : "",
    given.length > 0 ? `given:\n${indent(asOneMod(given), "  ")}` : "",
    `seed: ${yamlValue(seed)}\n`,
  ].join("");
}

function stepsOf(lines: readonly string[]): string {
  return lines.length > 0 ? `steps:\n${lines.join("")}` : "steps: []\n";
}

/** A command, a formula to expect, or moves by a bot: one, by default. */
export interface ScriptStep {
  /** The seat that sends the command, or at which the bot begins. */
  readonly as?: string;
  readonly command?: string;
  readonly outcome?: string;
  /** Whether the command might have been sealed. Then even the outcome `done` is written, as it says that it ran. */
  readonly isSealable?: boolean;
  readonly expect?: string;
  readonly bot?: string;
  readonly moves?: number;
  readonly rolls?: readonly string[];
}

export interface Script {
  readonly about: string;
  readonly seed: string;
  readonly rolls?: readonly string[];
  readonly steps: readonly ScriptStep[];
  /** Null says that the game must still be going. */
  readonly ending?: string | null;
  readonly winner?: string;
}

function rollsOf(rolls: readonly string[]): string {
  return `rolls: [${rolls.map(yamlValue).join(", ")}]`;
}

/** A step on one line. It names an outcome only if that is worth a reader's while. */
function shortStep(step: ScriptStep): string {
  const { as, command = "", outcome = "done", isSealable, expect, bot, moves = 1, rolls = [] } = step;
  const seat = as === undefined ? "" : `as: ${yamlValue(as)}, `;
  const forced = rolls.length > 0 ? `, ${rollsOf(rolls)}` : "";
  if (expect !== undefined) return `expect: ${yamlValue(expect)}`;
  if (bot !== undefined) return `{ ${seat}bot: ${yamlValue(bot)}, moves: ${moves}${forced} }`;
  const more = `${outcome === "done" && !isSealable ? "" : `, outcome: ${yamlValue(outcome)}`}${forced}`;
  return seat === "" && more === "" ? yamlValue(command) : `{ ${seat}command: ${yamlValue(command)}${more} }`;
}

export function writeScenario(
  spec: GameSpec,
  { about, seed, rolls = [], steps, ending, winner }: Script,
  to: Destination,
): string {
  const forced = rolls.length > 0 ? `${rollsOf(rolls)}\n` : "";
  const end = ending === undefined ? "" : `ending: ${yamlValue(ending ?? "none")}\n`;
  const won = winner === undefined ? "" : `winner: ${yamlValue(winner)}\n`;
  return [
    `about: ${yamlValue(about)}\n`,
    `game: ${yamlValue(gameInScenario(spec.game, to))}\n`,
    header(spec, seed, to),
    forced,
    stepsOf(steps.map((step) => `  - ${shortStep(step)}\n`)),
    end,
    won,
  ].join("");
}

/** A save is written after every move, so the parts that do not change are made once. */
const snapshots = new WeakMap<CompiledGame, string>();
const savedSteps = new WeakMap<PlayedCommand, string>();

function savedStep({ command, outcome, by }: PlayedCommand): string {
  const bot = by ? `, by: ${yamlValue(by)}` : "";
  return `  - { command: ${yamlValue(command)}, outcome: ${yamlValue(outcome)}${bot} }\n`;
}

/** The transcript goes last, so that a file that was cut short cannot pass for a whole one. */
export function writeSave(
  spec: GameSpec,
  match: MatchRunner,
  to: Destination,
  { opponent, seat }: Seating = {},
): string {
  const { game } = match;
  const snapshot = getOrAdd(snapshots, game, () => indent(toYaml(game.definition.root), "  "));
  return [
    `# A saved game. Play on with: rulebook play --resume FILE\nformat: ${game.model.edition.format}\n`,
    `game: ${yamlValue(gameInSave(spec.game, to))}\n`,
    header(spec, match.seed, to),
    opponent === undefined ? "" : `opponent: ${yamlValue(opponent)}\n`,
    seat === undefined ? "" : `seat: ${yamlValue(game.seatNames[seat])}\n`,
    stepsOf(match.played.map((played) => getOrAdd(savedSteps, played, () => savedStep(played)))),
    `snapshot:\n${snapshot}`,
    `transcript: ${transcriptBlock(match.transcript)}`,
  ].join("");
}
