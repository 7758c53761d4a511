/** What searches learn of a game before their first move in it. It depends on the rules alone, so all of them share it. */
import { getOrAdd } from "../../../problems/groups.js";
import type { CompiledGame } from "../../compiled-game.js";
import { type BotMaker, bestBot, type Work } from "./guide.js";
import { Inference } from "./inference.js";

const studies = new WeakMap<CompiledGame, Map<string | undefined, Study>>();

export class Study {
  isDone = false;
  guide: string | undefined;
  inference: Inference | undefined;
  private readonly work: Work<void>;

  /** `playout` is the bot that a declared searcher names. It is the guide, with no trial. */
  static of(game: CompiledGame, playout: string | undefined, botOn: BotMaker): Study {
    const ofGame = getOrAdd(studies, game, () => new Map());
    return getOrAdd(ofGame, playout, () => new Study(game, playout, botOn));
  }

  private constructor(game: CompiledGame, playout: string | undefined, botOn: BotMaker) {
    this.work = this.run(game, playout, botOn);
  }

  /** Does a little of the work, and gives its effort. */
  step(): number {
    const { done, value } = this.work.next();
    this.isDone = done === true;
    return value ?? 0;
  }

  private *run(game: CompiledGame, playout: string | undefined, botOn: BotMaker): Work<void> {
    const name = playout ?? (yield* bestBot(game, botOn));
    if (name === undefined || !game.model.bots.has(name)) return;
    this.guide = name;
    if (game.model.secrets.size > 0) this.inference = yield* Inference.learnt(game, botOn, name);
  }
}
