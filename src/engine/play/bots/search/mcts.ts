/**
 * Monte Carlo tree search (UCT). In a game with no chance or secrets, it also proves wins and losses, as MCTS-Solver
 * does. With chance or secrets it is information-set MCTS: a node is what the seat to move can see, so that no choice
 * rests on a draw to come, on another seat's hand, or on a sealed command.
 *
 * The kind of game decides which techniques join in. Each is in a file of its name.
 * - No chance, secret or sealed move: RAVE.
 * - Other games of several seats: sequential halving at the root, and regret matching at sealed moves. If the game has a
 *   good bot, that is the guide: it plays the playouts, is the prior of PUCT, and is the model for inference.
 * - One seat: MAST.
 */
import { hasChance } from "../../../model/facts.js";
import type { Searcher } from "../../../model/model.js";
import { unlessRuleFails } from "../../../runtime/rule-error.js";
import type { Move } from "../../moves.js";
import { SEALED } from "../../sealed-round.js";
import { Determinization } from "./determinization.js";
import { Guide } from "./guide.js";
import { MastPlayout } from "./mast-playout.js";
import { MoveLog } from "./move-log.js";
import { edgeByPuct } from "./puct.js";
import { Rave } from "./rave.js";
import { edgeByAverage, edgeByRegret, learnRegrets } from "./regret-matching.js";
import { PLAYOUT_MOVES, type SearchAlgorithm, type SearchContext } from "./search-context.js";
import { SequentialHalving } from "./sequential-halving.js";
import { Study } from "./study.js";
import { Tree } from "./tree.js";

const MOST_DEPTH = 200;
/** A game's own `score` says more after a few random moves than after many. A guide's moves are worth following further. */
const SHORT_PLAYOUT = { unguided: 20, guided: 100 };

export class TreeSearch implements SearchAlgorithm {
  private readonly tree = new Tree();
  private readonly isDeterministic: boolean;
  private readonly hasSecrets: boolean;
  private readonly isSampledEarly: boolean;
  /** The highest possible score, if that is known. A move that is proven to reach it ends the search. */
  private readonly ceiling: number;
  /** The nodes by fingerprint, in a game where one move may lead to several states. */
  private readonly nodes = new Map<number, number>();
  private readonly log: MoveLog | undefined;
  private readonly mast: MastPlayout | undefined;
  private readonly rave: Rave | undefined;
  private readonly study: Study | undefined;
  private guide: Guide | undefined;
  private halving: SequentialHalving | undefined;
  /** The seed of the first world of the halving. */
  private firstWorld = 0;
  private isRootSealed = false;
  private determinization: Determinization;
  /** Whether every other future is a decoy, and whether the present one is. */
  private hasDecoys = false;
  private isDecoy = false;
  private root = 0;
  private rootMoves: readonly Move[] = [];
  private seat = 0;
  private movesLeft = 0;
  private futures = 0;
  private isProven = false;

  /** The future that is being played: the node, the edge and the seat of each of its moves in the tree. */
  private readonly path = new Int32Array(3 * MOST_DEPTH);
  /** By depth: 1 if the move was sealed. */
  private readonly isSealed = new Uint8Array(MOST_DEPTH);
  private depth = 0;
  private readonly scores: Float64Array;
  /** The mean of the searching seat's scores so far, and the sum of their squared deviations, by Welford's algorithm. */
  private mean = 0;
  private spread = 0;
  /** The lowest of those scores. A future that faults is given this one. */
  private lowest = 0;

  constructor(
    private readonly context: SearchContext,
    private readonly searcher: Searcher,
  ) {
    const { game } = context.engine;
    this.hasSecrets = game.model.secrets.size > 0;
    this.isDeterministic = !this.hasSecrets && !context.engine.round && !hasChance(game.model);
    this.ceiling = game.model.score ? Infinity : 1;
    this.scores = new Float64Array(game.seatCount);
    if (game.seatCount > 1 && !this.isDeterministic) this.study = Study.of(game, searcher.playout, context.botOn);
    else if (!searcher.playout) {
      this.log = new MoveLog(context.engine, this.isDeterministic);
      if (this.isDeterministic) this.rave = new Rave(this.tree, context.engine, this.log);
      else this.mast = new MastPlayout(context.engine, this.log);
    }
    this.isSampledEarly = game.model.score !== undefined && !searcher.playout && searcher.moves === undefined;
    this.determinization = new Determinization(context);
  }

  start(count: number, movesLeft: number): void {
    const { engine } = this.context;
    this.tree.clear();
    this.nodes.clear();
    this.mast?.forget();
    this.determinization = new Determinization(this.context);
    this.root = this.tree.addNode(count);
    this.rootMoves = this.hasSecrets ? engine.legal.all() : [];
    this.seat = engine.turn;
    this.movesLeft = movesLeft;
    this.futures = this.mean = this.spread = 0;
    this.lowest = Infinity;
    this.isProven = false;
    this.isRootSealed = engine.round?.isOpen ?? false;
    this.halving = undefined;
  }

  step(): boolean {
    const { context, scores, study } = this;
    const { engine } = context;
    if (study && !study.isDone) {
      engine.effort += study.step();
      return false;
    }
    if (this.futures === 0) this.prepare();
    this.isDecoy = this.hasDecoys && this.futures % 2 === 0;
    if (this.halving) context.seedFutures(this.firstWorld + (this.isDecoy ? ~this.futures : this.halving.world));
    this.determinization.imagine();
    if (this.isDecoy) this.determinization.imagineDecoy();
    this.log?.clear();
    this.depth = 0;
    let proof = 0;
    try {
      proof = this.descend();
      if (proof < 0) this.scoreAsUsual();
      else if (proof > 0) for (let i = 0; i < scores.length; i++) scores[i] = this.tree.results[proof - 1 + i];
      else for (let i = 0; i < scores.length; i++) scores[i] = engine.score(i);
    } catch (error) {
      context.survive(error);
      this.scoreAsUsual();
      scores[this.seat] = Math.min(scores[this.seat], this.lowest);
    }
    this.mast?.learn(scores[0]);
    if (!this.isDecoy) this.halving?.learn(scores[this.seat]);
    this.learn();
    if (proof > 0) this.prove(proof);
    return this.halving?.isDone ?? (this.isProven || this.futures >= this.searcher.effort);
  }

  best(): number {
    if (this.halving) return this.halving.best();
    if (this.isRootSealed) return edgeByAverage(this.tree, this.root, this.context.random) - this.root - 1;
    const edges = this.tree.bestEdges(this.root, this.seat);
    return edges.length === 0 ? 0 : edges[this.context.random.below(edges.length)] - this.root - 1;
  }

  /** Checks the game's guess, which is too slow to do for each future, and sets up the choice at the root. */
  private prepare(): void {
    const { context, study } = this;
    const { engine, random } = context;
    this.determinization.imagineChecked();
    if (study?.inference) this.determinization.weighGuesses(study.inference, this.searcher.effort);
    this.hasDecoys = study?.inference !== undefined && !this.isRootSealed;
    if (study?.guide !== undefined) this.guide ??= new Guide(engine, context.botOn(engine, study.guide));
    if (!study || this.isRootSealed) return;
    const count = this.tree.links[this.root];
    const favourite = unlessRuleFails(() =>
      engine.legal.list() === count ? this.guide?.position(context.chance) : undefined,
    );
    this.halving = new SequentialHalving(count, this.searcher.effort / (this.hasDecoys ? 2 : 1), random, favourite);
    this.firstWorld = random.below(2 ** 32);
  }

  /**
   * Plays down the tree, and then a playout. It gives the proof that it met, 0 for none, or -1 if it could not start.
   */
  private descend(): number {
    const { context, tree, path } = this;
    const { engine } = context;
    const deviation = Math.sqrt(this.spread / Math.max(1, this.futures));
    const before = this.isSampledEarly ? context.scoreSoFar(this.seat) : 0;
    let edge = 0;
    for (;;) {
      const count = this.depth < this.movesLeft ? engine.legal.list() : 0;
      if (count === 0) return this.isDeterministic && edge !== 0 ? this.newProof() : 0;
      const node = edge === 0 && !this.isDecoy ? this.root : this.depth < MOST_DEPTH ? this.nodeAfter(edge, count) : 0;
      if (node === 0) break;
      const seat = engine.turn;
      this.isSealed[this.depth] = engine.round?.isOpen ? 1 : 0;
      edge = this.edgeToTry(node, seat, deviation);
      // Weighing each move is work, even where listing them was free.
      engine.effort += count >> 3;
      const at = 3 * this.depth++;
      path[at] = node;
      path[at + 1] = edge;
      path[at + 2] = seat;
      if (tree.proofs[edge] !== 0) return tree.proofs[edge];
      if (node !== this.root || !this.hasSecrets) engine.legal.select(edge - node - 1);
      else if (!context.select(this.rootMoves[edge - node - 1])) return -1;
      this.log?.note();
      const outcome = engine.playSelected();
      // The other seats of a sealed round must learn from this future too.
      if (tree.visits[edge] === 0 && !engine.hasEnded && outcome !== SEALED) break;
    }
    this.playOut(before);
    return 0;
  }

  private edgeToTry(node: number, seat: number, deviation: number): number {
    const { tree, rave, guide, halving } = this;
    const { random, chance } = this.context;
    const isNew = tree.visits[node] === 0;
    const count = tree.links[node];
    if (this.isSealed[this.depth]) return edgeByRegret(tree, node, random);
    if (halving && node === this.root) return node + 1 + halving.position;
    if (guide) {
      if (isNew) tree.labels[node] = guide.position(chance);
      // In half of the worlds the others do just as the guide would, which makes the search a restricted Nash response.
      const isModelled = this.hasSecrets && seat !== this.seat && !this.isDecoy && (halving?.world ?? 1) % 2 === 0;
      return isModelled ? node + 1 + tree.labels[node] : edgeByPuct(tree, node, deviation);
    }
    if (isNew) rave?.label(node);
    // Every real move is tried once, so that a win in one move is never missed.
    if (!rave || (node === this.root && tree.visits[node] < count))
      return tree.edgeToTry(node, seat, deviation, random);
    return rave.edgeToTry(node, seat, deviation, random.below(count));
  }

  /** If the score is still `before` after a short playout, perhaps only the game's end changes it, so play goes on. */
  private playOut(before: number): void {
    const { context } = this;
    const most = Math.min(this.movesLeft - this.depth, this.searcher.moves ?? PLAYOUT_MOVES);
    const short = this.guide ? SHORT_PLAYOUT.guided : SHORT_PLAYOUT.unguided;
    const early = this.isSampledEarly ? Math.min(most, short) : most;
    const bot = this.searcher.playout ? undefined : (this.guide ?? this.rave ?? this.mast);
    context.playOut(early, bot);
    if (early < most && context.scoreSoFar(this.seat) === before) context.playOut(most - early, bot);
  }

  private nodeAfter(edge: number, count: number): number {
    const { tree, nodes } = this;
    if (this.isDeterministic) {
      const node = tree.links[edge] || tree.addNode(count);
      tree.links[edge] = node;
      return node;
    }
    // The depth is a part of the key, so that a game that repeats a state makes no cycle in the tree.
    const { key } = this.context.fingerprint.take(this.depth).addMoves();
    const node = nodes.get(key) ?? tree.addNode(count);
    if (node !== 0 && tree.visits[node] === 0) nodes.set(key, node);
    return node;
  }

  private newProof(): number {
    const { results } = this.tree;
    const proof = results.length + 1;
    for (let seat = 0; seat < this.scores.length; seat++) results.push(this.context.engine.score(seat));
    return proof;
  }

  /** A future that could not be played counts as an average one, so that its moves are neither sought nor avoided. */
  private scoreAsUsual(): void {
    const { tree, path, scores, context } = this;
    this.determinization.imagine();
    for (let seat = 0; seat < scores.length; seat++) scores[seat] = context.scoreSoFar(seat);
    if (this.futures > 0) scores[this.seat] = this.mean;
    for (let at = 0; at < 3 * this.depth; at += 3) {
      const edge = path[at + 1];
      if (tree.visits[edge] > 0) scores[path[at + 2]] = tree.totals[edge] / tree.visits[edge];
    }
  }

  private learn(): void {
    const { path, scores } = this;
    const { visits, totals } = this.tree;
    for (let at = 0; at < 3 * this.depth; at += 3) {
      if (this.hasDecoys && !this.isDecoy && path[at + 2] !== this.seat) continue;
      if (this.isSealed[at / 3]) learnRegrets(this.tree, path[at], path[at + 1], scores[path[at + 2]]);
      this.rave?.learn(path[at], scores[path[at + 2]]);
      visits[path[at]]++;
      visits[path[at + 1]]++;
      totals[path[at + 1]] += scores[path[at + 2]];
    }
    this.lowest = Math.min(this.lowest, scores[this.seat]);
    const step = scores[this.seat] - this.mean;
    this.mean += step / ++this.futures;
    this.spread += step * (scores[this.seat] - this.mean);
  }

  private prove(found: number): void {
    const { tree, path } = this;
    let proof = found;
    for (let at = 3 * (this.depth - 1); at >= 0 && proof !== 0; at -= 3) {
      tree.proofs[path[at + 1]] = proof;
      proof = tree.proofOf(path[at], path[at + 2], this.ceiling);
    }
    this.isProven = proof !== 0;
  }
}
