/** Keeps a game playable while its files are edited, by replaying it under each new version of the rules. */

import { completeCommand } from "../../engine/play/commands/complete.js";
import type { Reason } from "../../engine/play/explain/tracer.js";
import type { PlainMove } from "../../engine/play/moves.js";
import { distinct, type Problem } from "../../engine/problems/problem.js";
import { problemsOfLoad } from "../../engine/problems/problems.js";
import { isYaml } from "../../engine/project/files.js";
import { goldenPath } from "../../engine/project/golden-path.js";
import { isScenario, modsOf } from "../../engine/project/kinds.js";
import type { Reader } from "../../engine/project/reader.js";
import type { GameLoader, LoadedGame } from "../../engine/scenario/game-loader.js";
import { recordOf } from "../../engine/scenario/record.js";
import { textOf } from "../../engine/scenario/transcript.js";
import { writeScenario } from "../../engine/scenario/write.js";
import type { Subject } from "../../language/terms.js";
import { staleWarnings } from "../../tools/check/stale-scenarios.js";
import { Pacer } from "../../tools/common/pacer.js";
import { factsOf, type GameFacts } from "./game-facts.js";
import { type Notice, noticeOf } from "./notice.js";
import { NO_SEAT, type PlayRecord, withoutResults } from "./play-record.js";
import { type PlayView, reasonsFor, viewOf } from "./play-view.js";
import { type Result, resultOf } from "./playtest/result.js";
import { readSave, saveOf } from "./playtest/saves.js";
import { Playthrough } from "./playthrough.js";
import { loaderOfPage, loadSelected, type Selection } from "./selection.js";
import { presentValue, type State } from "./state-view.js";
import type { Tap } from "./table/chooser.js";

/** The record holds every secret, so the page may store it but must not show it. */
export interface Playing {
  readonly facts: GameFacts;
  readonly view: PlayView;
  readonly record: PlayRecord;
  readonly result?: Result;
}

export interface Reloaded {
  /** The problems of the game with its mods, and those of the file that is being edited. */
  readonly problems: readonly Problem[];
  /** Why these files cannot be played, if they cannot. */
  readonly broken?: Notice;
}

/**
 * Checks the file in the editor if it is no part of the game in play, as with a scenario or a mod that is switched off.
 */
function problemsOfFile(games: GameLoader, { game, mods }: Selection, file: string | undefined): readonly Problem[] {
  const { reader } = games;
  if (file === undefined || !isYaml(file) || mods.includes(file)) return [];
  if (modsOf(reader, game).includes(file)) return problemsOfLoad(() => loadSelected(games, { game, mods: [file] }));
  const isPartOfGame = reader.resolve(file, "..") === game;
  return !isPartOfGame && isScenario(reader, file) ? staleWarnings(games, file) : [];
}

/** Plays a record by the page's own rules, or by those of the save that it holds. */
function begin(own: LoadedGame, record: PlayRecord): { play: Playthrough; facts: GameFacts } {
  const rules = record.save === undefined ? own : readSave(record.save);
  const facts = factsOf(rules.game);
  return { play: new Playthrough(rules, record, facts.bots), facts };
}

export class LiveGame {
  private current: { play: Playthrough; facts: GameFacts; own: LoadedGame; reader: Reader; from: string } | undefined;

  /**
   * Replays the game so far, or else `record`, under the files' rules. If the rules are broken, the last game stays.
   */
  reload(reader: Reader, selection: Selection, record: PlayRecord, file?: string): Reloaded {
    const games = loaderOfPage(reader);
    const ofGame = problemsOfLoad(() => loadSelected(games, selection));
    const problems = distinct([...ofGame, ...problemsOfFile(games, selection, file)]);
    const from = JSON.stringify(selection);
    // The rules are the same when the person has only opened another file. A replay would then clear a fault's notice.
    if (this.current?.reader === reader && this.current.from === from) return { problems };
    try {
      const own = loadSelected(games, selection);
      const { heldBack, ...whole } = this.current?.play.record ?? record;
      let { play, facts } = begin(own, whole);
      if (play.halt && heldBack) play = play.with({ heldBack }, facts.bots);
      // If an edit gives a bot the turn, the bot waits, so that taking the edit back brings the same game back.
      if (this.current && (this.current.play.isPausedByChoice || !this.current.play.dueBot)) play.isPaused = true;
      this.current = { play, facts, own, reader, from };
      return { problems };
    } catch (error) {
      return { problems, broken: noticeOf(error) };
    }
  }

  /** Forgets the game, so that `reload` begins another. */
  close(): void {
    this.current = undefined;
  }

  get playing(): Playing | undefined {
    const play = this.interruptedPlay();
    if (!this.current || !play) return undefined;
    const { record, match } = play;
    return { facts: this.current.facts, view: viewOf(play), record, result: resultOf(match, record.bots) };
  }

  send(input: string | PlainMove): void {
    this.current?.play.send(input);
  }

  tap(tap: Tap): void {
    this.current?.play.tap(tap);
  }

  /** The raw state, which only the workbench asks for. */
  state(): State | undefined {
    return this.interruptedPlay()?.board.state;
  }

  /** Changes the seed, the seats or the steps, and plays the game again. If that fails, the game stays, with a notice. */
  change(change: Partial<PlayRecord>): void {
    if (!this.current) return;
    try {
      const { play: before, own, facts } = this.current;
      const next =
        "save" in change ? begin(own, { ...before.record, ...change }) : { play: before.with(change, facts.bots) };
      if (before.isPausedByChoice && !change.bots && change.steps?.length !== 0) next.play.isPaused = true;
      this.current = { ...this.current, ...next };
    } catch (error) {
      this.current.play.notice = noticeOf(error);
    }
  }

  /** Bots are paused after Undo, or they would make the same move again at once. */
  undo(): void {
    const play = this.current?.play;
    if (!play || play.undoesTo < 0) return;
    const { steps, ahead } = play.record;
    const undone = steps.length - play.undoesTo;
    if (ahead === undefined) this.change(play.halt ? { heldBack: undone } : { steps: steps.slice(0, play.undoesTo) });
    else this.change({ ahead: undone });
    this.pauseBots(true);
  }

  /** Records the present replies as the expected ones, so that no move is marked as going differently. */
  clearMark(): void {
    const play = this.current?.play;
    if (play) this.change({ opening: undefined, steps: withoutResults(play.record, play.match.played.length).steps });
  }

  pauseBots(isPaused: boolean): void {
    const play = this.interruptedPlay();
    if (isPaused && play) play.isPaused = true;
    else play?.resumeBots();
  }

  /** Lets bots think and move for a moment, and returns whether there is anything new to show. */
  letBotsMove(): boolean {
    const play = this.current?.play;
    const before = play?.match.played.length;
    play?.letBotsMove(new Pacer(undefined));
    return !play || play.match.played.length !== before || play.dueBot === undefined || play.isPaused;
  }

  /** Lists the whole commands that a partly typed one could become. */
  complete(line: string): string[] {
    const play = this.interruptedPlay();
    const [offers, typed] = play && play.seat !== NO_SEAT ? completeCommand(play.seatView, line) : [[], ""];
    return offers.map((offer) => line.slice(0, line.length - typed.length) + offer);
  }

  explain(index: number): Reason[] | undefined {
    const play = this.interruptedPlay();
    return play && reasonsFor(play, index);
  }

  presentValue(subject: Subject): string | undefined {
    const play = this.interruptedPlay();
    return play && presentValue(play.match, play.seatView.observation, subject);
  }

  /** Writes the game so far as a scenario at `path`, with its golden file. */
  asScenario(reader: Reader, path: string, about: string): Array<[path: string, text: string]> {
    const play = this.interruptedPlay();
    if (!play) return [];
    const { script, transcript } = recordOf(play.match);
    const to = { reader, folder: reader.resolve(path, "..") };
    return [
      [path, writeScenario(play.loaded.spec, { ...script, about: about || script.about }, to)],
      [goldenPath(path), textOf(transcript)],
    ];
  }

  /** Writes the game so far as a save, which `play --resume` reads. */
  asSave(): string | undefined {
    const play = this.interruptedPlay();
    return this.current && play && saveOf(play, this.current.reader);
  }

  private interruptedPlay(): Playthrough | undefined {
    this.current?.play.stopThinking();
    return this.current?.play;
  }
}
