/** The bot that looks ahead, on a copy of the game, by the method that suits the game. */
import { hasChance } from "../../../model/facts.js";
import type { Searcher } from "../../../model/model.js";
import type { BotChance } from "../../../runtime/chance.js";
import type { Engine } from "../../engine.js";
import type { Bot } from "../bot.js";
import { BeamSearch } from "./beam-search.js";
import { TreeSearch } from "./mcts.js";
import { type SearchAlgorithm, SearchContext } from "./search-context.js";

/** Some hundredths of a second. */
const MOMENT = 50_000;

export class SearchingBot implements Bot {
  /** It takes one value for a decision, and seeds its own generator with that. */
  readonly draws = false;
  private readonly future: SearchContext;
  private readonly method: SearchAlgorithm;
  private stage: "idle" | "thinking" | "ready" = "idle";
  private count = 0;

  constructor(
    private readonly engine: Engine,
    searcher: Searcher,
    playoutOn: (engine: Engine) => Bot,
  ) {
    const { model } = engine.game;
    const isPuzzle = (model.seats?.values.length ?? 1) === 1 && model.secrets.size === 0 && !hasChance(model);
    this.future = new SearchContext(engine, playoutOn);
    this.method = isPuzzle ? new BeamSearch(this.future, searcher) : new TreeSearch(this.future, searcher);
  }

  ponder(chance: BotChance, movesLeft: number): boolean {
    const imagined = this.future.engine;
    const { stage } = this;
    // After a fault, the next decision starts anew.
    this.stage = "idle";
    imagined.effort = 0;
    let isReady = stage === "idle" ? this.start(chance, movesLeft) : stage === "ready";
    while (!isReady && imagined.effort < MOMENT) isReady = this.method.step();
    this.engine.effort += imagined.effort;
    this.stage = isReady ? "ready" : "thinking";
    return isReady;
  }

  decide(chance: BotChance): boolean {
    while (!this.ponder(chance, Infinity));
    this.stage = "idle";
    if (this.count === 0) return false;
    this.engine.listMoves();
    this.engine.select(this.count === 1 ? 0 : this.method.best());
    return true;
  }

  forget(): void {
    this.stage = "idle";
    this.method.forget?.();
  }

  /** Tells whether there is nothing to think about. */
  private start(chance: BotChance, movesLeft: number): boolean {
    const { future } = this;
    future.copyReal();
    this.count = future.engine.listMoves();
    if (this.count === 0) return true;
    future.random.seed(chance.below(2 ** 32));
    future.luck.seed(future.random.below(2 ** 32));
    if (this.count > 1) this.method.start(this.count, Math.max(1, movesLeft));
    return this.count === 1;
  }
}
