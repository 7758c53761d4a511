/** `rulebook play`: starts or resumes a game, and feeds it the lines from the prompt. */
import { randomInt } from "node:crypto";
import { showValue } from "../../engine/model/values.js";
import { isBest } from "../../engine/play/bots/bot-names.js";
import { MatchRunner } from "../../engine/play/match-runner.js";
import { SeatView } from "../../engine/play/seat-view.js";
import { LIMITS } from "../../engine/problems/limits.js";
import { ContentError } from "../../engine/problems/problems.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { printable } from "../../engine/problems/words.js";
import { GameLoader, type LoadedGame, withSettings } from "../../engine/scenario/game-loader.js";
import { type Resumed, resume } from "../../engine/scenario/resume.js";
import { textOf } from "../../engine/scenario/transcript.js";
import { disk } from "../../node/disk.js";
import { Pacer } from "../../tools/common/pacer.js";
import { type GameFlags, loadNamed, modsAndSettingsOf } from "../game-flags.js";
import { colours, note, OK, print, type Status, streams, warnOf, write } from "../output.js";
import { Progress } from "../progress.js";
import { Dialogue } from "./dialogue.js";
import { complete } from "./help.js";
import { MatchFiles } from "./match-files.js";
import { Prompt } from "./prompt.js";
import { checkSeatIsKnown, type SeatFlags, seatingOf } from "./seat-flags.js";

interface PlayFlags extends GameFlags, SeatFlags {
  readonly seed?: string;
  readonly save?: string;
  readonly resume?: string;
}

/** A person who resumes a game is shown this many of its last lines. */
const RECALLED_LINES = 15;
/** A game that ends in its opening needs no input, so it waits only this long for a piped command such as `:record`. */
const PIPE_WAIT_MS = 250;

/** Asks for each variable that has an `ask`, such as "What is your name?". It gives undefined if the person leaves. */
async function withAnswers(start: LoadedGame, flags: GameFlags, prompt: Prompt): Promise<LoadedGame | undefined> {
  const set = new Set(modsAndSettingsOf(flags).settings.map(({ name }) => name));
  let loaded = start;
  for (const { name, ask, type, start: usual } of start.game.model.variables) {
    while (ask !== undefined && !set.has(name)) {
      const answer = (await prompt.read(printable(`${ask.trim()} [${showValue(usual, type)}] `)))?.trim();
      if (answer === undefined) return undefined;
      try {
        if (answer !== "") loaded = withSettings(loaded, [{ label: "answer", name, value: answer }]);
        set.add(name);
      } catch (error) {
        if (!(error instanceof ContentError)) throw error;
        note(`${error.problems[0].message}. ${error.problems[0].hint ?? ""}`);
      }
    }
  }
  return loaded;
}

async function begin(name: string | undefined, flags: PlayFlags, prompt: Prompt): Promise<Resumed | undefined> {
  if (flags.resume !== undefined && (name !== undefined || flags.seed !== undefined)) {
    throw new UsageError("a save has its own game and seed, so give neither with --resume");
  }
  if (flags.resume === undefined && name === undefined) throw new UsageError("name a game, or give --resume FILE");
  const resumed =
    flags.resume === undefined ? undefined : resume(new GameLoader(disk), flags.resume, modsAndSettingsOf(flags));
  const loaded = resumed ?? loadNamed(name as string, flags);
  // A slip in the flags is reported before any question, but an answer such as the number of players may add seats.
  const mayGainSeats = !resumed && loaded.game.model.seats?.formula !== undefined;
  const seating = seatingOf(loaded.game, mayGainSeats ? { ...flags, as: undefined } : flags, resumed?.seating);
  if (resumed) checkSeatIsKnown(resumed, flags);
  if (prompt.interactive) {
    const { title, about } = loaded.game.model;
    print(colours.bold(printable(title)) + (about ? `\n${printable(about.trim())}` : ""));
  }
  if (resumed) return { ...resumed, seating };
  const answered = prompt.interactive ? await withAnswers(loaded, flags, prompt) : loaded;
  if (!answered) return undefined;
  const seed = flags.seed ?? String(randomInt(1_000_000));
  if (flags.seed === undefined) note(`Seed: ${seed}`);
  return { ...answered, seating: seatingOf(answered.game, flags), match: new MatchRunner(answered.game, { seed }) };
}

/** Solves the game before play begins, so that a refusal comes first. It tells whether that was done before Ctrl-C. */
async function seatBest(match: MatchRunner, prompt: Prompt): Promise<boolean> {
  const { MOST_STATES_FOR_PLAY, solutions, solveOnce } = await import("../../tools/exact/solution.js");
  const { BestBot } = await import("../../tools/exact/best-bot.js");
  const progress = new Progress(MOST_STATES_FOR_PLAY, "states at most, solving the game");
  const pacer = new Pacer(AbortSignal.any([progress.signal, prompt.interruption.signal]));
  let states = 0;
  const solving = solveOnce(match.game, (count) => {
    states = count;
  });
  await pacer.finish(solving, () => progress.update(states)).finally(() => progress.stop());
  match.opponents.add("best", new BestBot(match.engine, (seat) => match.observe(seat).key));
  return solutions.has(match.game);
}

async function playAtPrompt(
  { spec, match, seating }: Resumed,
  flags: PlayFlags,
  prompt: Prompt,
  resumedFrom: Uint8Array | undefined,
): Promise<Status> {
  const { interactive } = prompt;
  if (isBest(match.game.model, seating.opponent) && !(await seatBest(match, prompt))) return OK;
  const view = new SeatView(match, seating);
  const saveTo = flags.save ?? flags.resume;
  const files = new MatchFiles(spec, match, seating);
  if (flags.resume !== undefined && resumedFrom) files.rememberSave(flags.resume, resumedFrom);
  if (flags.save !== undefined) files.save(flags.save);
  const playsItself = match.ending !== null && match.played.length === 0;
  if (interactive && !playsItself) {
    if (seating.seat !== undefined) note(`Your seat is ${match.game.seatNames[seating.seat]}.`);
    note(
      `${saveTo === undefined ? "" : `Each move is saved to ${saveTo}. `}Type :help for the commands. Tab completes them.`,
    );
  }
  const { transcript } = view.observation;
  write(textOf(interactive && flags.resume !== undefined ? transcript.slice(-RECALLED_LINES) : transcript));
  if (playsItself && interactive) {
    warnOf(view.warnings);
    return OK;
  }

  const dialogue = new Dialogue(
    view,
    files,
    { interactive, saveTo, stop: () => prompt.stop() },
    prompt.interruption.signal,
  );
  if (interactive && match.ending !== null) dialogue.noteEnding();
  if (interactive) dialogue.noteWaiting();
  await dialogue.letBotMove();
  prompt.complete = (line) => complete(view, line);
  const timer = playsItself ? setTimeout(() => prompt.close(), PIPE_WAIT_MS) : undefined;
  for (;;) {
    const line = await prompt.read("> ");
    clearTimeout(timer);
    if (line === undefined) break;
    await dialogue.handle(line);
  }
  return dialogue.finish();
}

export async function run(name: string | undefined, flags: PlayFlags): Promise<Status> {
  const prompt = new Prompt();
  streams.stdout.once("error", () => prompt.stop());
  try {
    // We read these bytes before loading the save. If another process writes in between, our next save then notices.
    const saved = flags.resume === undefined ? undefined : disk.read(flags.resume, LIMITS.saveBytes);
    const begun = await begin(name, flags, prompt);
    return begun ? await playAtPrompt(begun, flags, prompt, saved instanceof Uint8Array ? saved : undefined) : OK;
  } finally {
    prompt.close();
  }
}
