/** The bot that looks ahead on a copy of the game: by beam search in a puzzle, and by tree search in any other game. */
import { hasChance } from "../../../model/facts.js";
import type { Searcher } from "../../../model/model.js";
import type { BotChance } from "../../../runtime/chance.js";
import type { Engine } from "../../engine.js";
import type { Bot } from "../bot.js";
import { BeamSearch } from "./beam-search.js";
import type { BotMaker } from "./guide.js";
import { TreeSearch } from "./mcts.js";
import { type SearchAlgorithm, SearchContext } from "./search-context.js";

/** The effort of one call of `ponder`, which takes some hundredths of a second. */
const MOMENT = 50_000;

export class SearchingBot implements Bot {
  /** The bot takes one value from the shared generator for each decision, and seeds its own with that. */
  readonly draws = false;
  private readonly context: SearchContext;
  private readonly algorithm: SearchAlgorithm;
  private stage: "idle" | "thinking" | "ready" = "idle";
  private count = 0;

  constructor(
    private readonly engine: Engine,
    searcher: Searcher,
    botOn: BotMaker,
  ) {
    const { model } = engine.game;
    const isPuzzle = (model.seats?.values.length ?? 1) === 1 && model.secrets.size === 0 && !hasChance(model);
    this.context = new SearchContext(engine, botOn, searcher.playout);
    this.algorithm = isPuzzle ? new BeamSearch(this.context, searcher) : new TreeSearch(this.context, searcher);
  }

  ponder(chance: BotChance, movesLeft: number): boolean {
    const imagined = this.context.engine;
    const { stage } = this;
    // After a fault, the next decision starts anew.
    this.stage = "idle";
    imagined.effort = 0;
    let isReady = stage === "idle" ? this.start(chance, movesLeft) : stage === "ready";
    while (!isReady && imagined.effort < MOMENT) isReady = this.algorithm.step();
    this.engine.effort += imagined.effort;
    this.stage = isReady ? "ready" : "thinking";
    return isReady;
  }

  decide(chance: BotChance): boolean {
    while (!this.ponder(chance, Infinity));
    this.stage = "idle";
    if (this.count === 0) return false;
    this.engine.legal.list();
    this.engine.legal.select(this.count === 1 ? 0 : this.algorithm.best());
    return true;
  }

  forget(): void {
    this.stage = "idle";
    this.algorithm.forget?.();
  }

  /** Begins a decision, and tells whether it is made already, as there is at most one move. */
  private start(chance: BotChance, movesLeft: number): boolean {
    const { context } = this;
    context.copyReal();
    const forgotten = context.engine.round?.forget() ?? 0;
    this.count = context.engine.legal.list();
    if (this.count === 0) return true;
    context.random.seed(chance.below(2 ** 32));
    context.seedFutures(context.random.below(2 ** 32));
    if (this.count > 1) this.algorithm.start(this.count, Math.max(1, movesLeft) + forgotten);
    return this.count === 1;
  }
}
