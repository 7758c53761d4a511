/**
 * Turns the page's game into a save, and a save into a game in the page. A save holds its own rules, and the page plays
 * it by those, as `play --resume` does. A workbench prefers the project's rules if they give the same game so far, as
 * only those can be edited and tested.
 */
import { isBuiltInRefusal } from "../../../engine/model/model.js";
import { showValue } from "../../../engine/model/values.js";
import { Fault } from "../../../engine/problems/fault.js";
import { ContentError } from "../../../engine/problems/problems.js";
import { UsageError } from "../../../engine/problems/usage-error.js";
import { fileName, quote } from "../../../engine/problems/words.js";
import type { Reader } from "../../../engine/project/reader.js";
import { FORMAT_1 } from "../../../engine/scenario/format-1.js";
import { GameLoader, type LoadedGame, NO_MODS_OR_SETTINGS, referenceTo } from "../../../engine/scenario/game-loader.js";
import { type Resumed, resume } from "../../../engine/scenario/resume.js";
import { writeSave } from "../../../engine/scenario/write.js";
import { memoryFiles } from "../../../tools/common/memory-files.js";
import { type GameOutline, outlineOf } from "../../project/outline.js";
import { NO_SEAT, newRecord, type PlayRecord } from "../play-record.js";
import { Playthrough } from "../playthrough.js";
import { loadSelected, type Selection } from "../selection.js";
import { botFor } from "./opponents.js";

export interface OpenedSave {
  readonly selection: Selection;
  readonly record: PlayRecord;
}

/** A record is replayed at each Undo, so the last save that was read is kept. */
let last: { readonly text: string; readonly resumed: Resumed } | undefined;

/** Throws a ContentError if the text is no sound save. */
export function readSave(text: string): Resumed {
  if (last?.text !== text) {
    const games = new GameLoader(memoryFiles({ "save.yaml": text }).reader);
    last = { text, resumed: resume(games, "save.yaml", NO_MODS_OR_SETTINGS) };
  }
  return last.resumed;
}

/** A save names one seat and one opponent. Friends who keep secrets get the seat to move, so that `play` keeps them too. */
export function saveOf(play: Playthrough, reader: Reader): string {
  const { match, loaded, record } = play;
  const people = record.bots.flatMap((bot, seat) => (bot === null ? [seat] : []));
  const opponent = people.length > 1 ? undefined : (record.bots.find((bot) => bot !== null) ?? undefined);
  const seat = opponent === undefined ? (play.hasSecrets ? match.turn : undefined) : people[0];
  const game = referenceTo("game", fileName(loaded.spec.game.name.text));
  return writeSave({ ...loaded.spec, game }, match, { reader, folder: "." }, { opponent, seat });
}

/** With `play --bot`, a save names no seat. The people then keep the seats at which they moved. */
function botsOf({ game, match, seating: { opponent, seat } }: Resumed): PlayRecord["bots"] {
  if (opponent === undefined) return [];
  const bot = botFor(game, opponent);
  if (!game.model.seats) return [bot];
  const moved = match.movesMade().flatMap((move) => (move.by ? [] : [move.seat]));
  const people = seat === undefined ? (moved.length > 0 ? moved : [0]) : [seat];
  return game.seatNames.map((_, one) => (people.includes(one) ? null : bot));
}

function recordOf(saved: Resumed): PlayRecord {
  const { game, match } = saved;
  // A line that format 1 did not understand changed nothing, but today it might be read as a move.
  const played = match.played.filter(({ outcome }) => game.model.edition !== FORMAT_1 || !isBuiltInRefusal(outcome));
  const steps = played.map(({ command, by, seat }) => ({ command, by, seat, seatName: game.seatNames[seat ?? -1] }));
  return { ...newRecord(match.seed), bots: botsOf(saved), viewer: NO_SEAT, steps, isBegun: true };
}

/** The save's answers to the questions that these rules ask, where they are not the usual ones. */
function answersOf(saved: LoadedGame, { game }: LoadedGame): PlayRecord["answers"] {
  return game.model.variables.flatMap(({ name, ask, start, type }) => {
    const given = saved.game.model.variables.find((one) => one.name === name);
    const answer = ask !== undefined && given ? showValue(given.start, given.type) : undefined;
    return answer === undefined || answer === showValue(start, type) ? [] : [[name, answer] as const];
  });
}

/**
 * Finds the mods with which the project's rules give the saved game. A page to play merges its mods into the game, so
 * its saves do not name them, and each is tried.
 */
function inProject(games: GameLoader, outline: GameOutline, on: Selection, text: string): OpenedSave {
  const saved = readSave(text);
  const record = { ...recordOf(saved), seesAll: true, ahead: 0 };
  const transcriptOf = (rules: LoadedGame, answers: PlayRecord["answers"]): string =>
    new Playthrough(rules, { ...record, answers }, []).match.transcript.join("\n");
  const wanted = transcriptOf(saved, []);
  const pathOf = (name: string): string[] => outline.mods.flatMap((mod) => (mod.name === name ? [mod.path] : []));
  const named = saved.spec.mods.flatMap(({ name }) => pathOf(name.text));
  const likely = named.length > 0 || on.game !== outline.folder ? named : on.mods;
  let nearest: OpenedSave | undefined;
  for (const mods of [likely, [], ...outline.mods.map(({ path }) => [path])]) {
    try {
      const selection = { game: outline.folder, mods };
      const rules = loadSelected(games, selection);
      const answers = answersOf(saved, rules);
      nearest ??= { selection, record: { ...record, answers, save: text } };
      if (transcriptOf(rules, answers) === wanted) return { selection, record: { ...record, answers } };
    } catch (error) {
      if (!(error instanceof ContentError || error instanceof Fault)) throw error;
    }
  }
  return nearest ?? { selection: { game: outline.folder, mods: likely }, record: { ...record, save: text } };
}

/** Throws a ContentError if the text is no sound save, and a UsageError if it is of a game that the page lacks. */
export function openSave(games: GameLoader, on: Selection, text: string, isWorkbench: boolean): OpenedSave {
  const saved = readSave(text);
  const { title } = saved.game.model;
  const name = fileName(saved.spec.game.name.text);
  const likeness = (one: GameOutline): number =>
    Number(fileName(one.folder) === name) + 2 * Number(one.title === title);
  const [outline] = outlineOf(games.reader).toSorted((a, b) => likeness(b) - likeness(a));
  if (!outline || likeness(outline) === 0)
    throw new UsageError(`That is a game of ${quote(title)}, which is not here.`);
  if (isWorkbench) return inProject(games, outline, on, text);
  const selection = { game: outline.folder, mods: [] };
  const answers = answersOf(saved, loadSelected(games, selection));
  return { selection, record: { ...recordOf(saved), answers, save: text } };
}
