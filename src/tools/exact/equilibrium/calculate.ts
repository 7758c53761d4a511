/**
 * Works out the odds of a game in which `best` must allow for secrets or sealed moves. The whole tree is explored first.
 * Then two seats of `best` get an equilibrium, or one seat gets the best response to the other bots. With that
 * strategy's probabilities on its edges, the tree is a Markov chain, which is evaluated like any other.
 */
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import { RuleError } from "../../../engine/runtime/rule-error.js";
import { Meter, type Work } from "../../common/work.js";
import { TooManyWays } from "../../explore/every-draw.js";
import type { OddsStop, OddsTask } from "../calculate.js";
import { Explorer } from "../explorer.js";
import { Evaluator, type Figures } from "../figures.js";
import { MAXIMIZING } from "../graph.js";
import { Chain } from "../markov/chain.js";
import { Stepper } from "../stepper.js";
import { bestResponse, exploitabilityOf } from "./best-response.js";
import { DiscountedCfr } from "./discounted-cfr.js";
import { GameTree } from "./game-tree.js";
import { checkTreeSize, MOST_STATES, tooLarge } from "./tree-size.js";

/** The exploitability to reach, in units of score. */
const AIM = 0.001;
/**
 * Work is iterations times states. The solver does the least even if it reaches the aim sooner, which takes a moment.
 * It gives up at the most, which takes about a minute.
 */
const LEAST_WORK = 2e6;
const MOST_WORK = 2e9;
/** To measure the exploitability takes as long as a few iterations. */
const ITERATIONS_PER_CHECK = 20;
const MOST_BYTES = 7e8;

export class HiddenCalculation {
  readonly stepper: Stepper;
  readonly explorer: Explorer;
  readonly evaluator: Evaluator;
  figures: Figures;
  /** Only two seats of `best` have this, as a best response is exact. */
  exploitability: number | undefined;
  /** The strategy so far. There is none until the tree is explored. */
  solved: { readonly tree: GameTree; readonly strategy: Float64Array } | undefined;
  private readonly meter = new Meter();
  private hasWeighedEdges = false;

  constructor(
    private readonly game: CompiledGame,
    private readonly task: OddsTask,
  ) {
    const limits = { states: Math.min(task.states, MOST_STATES), memory: Math.min(task.memory, MOST_BYTES) };
    this.stepper = new Stepper(game, task.bots, this.meter);
    this.explorer = new Explorer(this.stepper, limits);
    this.evaluator = new Evaluator(this.stepper, task.metrics);
    this.figures = this.evaluator.blank();
  }

  *run(): Work<OddsStop> {
    if (!(yield* this.solve())) return "states";
    yield* this.evaluate();
    return this.exploitability === undefined ? "resolved" : "equilibrium";
  }

  /** Finds the strategy, and tells whether the task's limit on states allowed that. */
  *solve(): Work<boolean> {
    const { stepper, explorer, task } = this;
    try {
      yield* checkTreeSize(new Stepper(this.game, task.bots, this.meter));
    } catch (error) {
      if (error instanceof TooManyWays) throw tooLarge();
      // The explorer meets the fault again, and knows the way there.
      if (!(error instanceof RuleError)) throw error;
    }
    const limit = yield* explorer.explore(() => false);
    if (limit === "states" && task.states < MOST_STATES) return false;
    if (limit) throw tooLarge();
    const tree = new GameTree(explorer.graph);
    yield* tree.build(stepper);
    if (stepper.players.bestSeats.length > 1) yield* this.findEquilibrium(tree);
    else
      this.solved = { tree, strategy: bestResponse(tree, tree.strategyFrom(tree.newWeights()), MAXIMIZING).strategy };
    return true;
  }

  /** This changes the graph, so the strategy cannot be improved afterwards. */
  *evaluate(): Work {
    if (!this.solved) return;
    const { tree, strategy } = this.solved;
    const { firstEdge, chances } = tree.graph;
    for (let choice = 0; choice < tree.moveOf.length && !this.hasWeighedEdges; choice++) {
      for (let edge = firstEdge[choice]; edge < firstEdge[choice + 1]; edge++)
        chances[edge] *= strategy[tree.moveOf[choice]];
    }
    this.hasWeighedEdges = true;
    this.figures = (yield* this.evaluator.evaluate(new Chain(tree.graph, this.meter))).figures;
  }

  private *findEquilibrium(tree: GameTree): Work {
    const cfr = new DiscountedCfr(tree);
    const { count } = tree.graph;
    for (;;) {
      const strategy = cfr.average;
      this.exploitability = exploitabilityOf(tree, strategy);
      this.solved = { tree, strategy };
      const work = cfr.iterations * (count + 100);
      if (work >= (this.exploitability <= AIM ? LEAST_WORK : MOST_WORK)) return;
      for (let i = 0; i < ITERATIONS_PER_CHECK; i++) {
        if (this.meter.isDue(count)) yield;
        cfr.iterate();
      }
    }
  }
}
