/**
 * Monte Carlo tree search (UCT). In a game with no chance or secrets, it also proves wins and losses, as MCTS-Solver
 * does. With chance or secrets it is information-set MCTS: a node is what the seat to move can see, so that no choice
 * rests on a draw to come, on another seat's hand, or on a sealed command.
 */
import { hasChance } from "../../../model/facts.js";
import type { Searcher } from "../../../model/model.js";
import { sameValue } from "../../../model/types.js";
import type { Snapshot } from "../../../runtime/machine.js";
import type { Move } from "../../moves.js";
import { checkedGuess } from "./guess-check.js";
import { MastPlayout } from "./mast-playout.js";
import { PLAYOUT_MOVES, type SearchAlgorithm, type SearchContext } from "./search-context.js";
import { Tree } from "./tree.js";

const MOST_DEPTH = 200;
/** UCT's exploration constant, in standard deviations of the score. */
const EXPLORATION = 2;
/** A game's own `score` says more after a few random moves than after many. */
const SHORT_PLAYOUT = 20;

export class TreeSearch implements SearchAlgorithm {
  private readonly tree = new Tree();
  private readonly isCertain: boolean;
  private readonly hasSecrets: boolean;
  private readonly isSampledEarly: boolean;
  /** The highest possible score, if that is known. A move that is proven to reach it ends the search. */
  private readonly ceiling: number;
  /** The nodes by fingerprint, in a game where one move may lead to several states. */
  private readonly nodes = new Map<number, number>();
  private readonly habits: MastPlayout | undefined;
  private present: Snapshot;
  private root = 0;
  private rootMoves: readonly Move[] = [];
  private seat = 0;
  private movesLeft = 0;
  private futures = 0;
  private isProven = false;

  /** The future that is being played: the node, the edge and the seat of each of its moves in the tree. */
  private readonly path = new Int32Array(3 * MOST_DEPTH);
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
    this.isCertain = !this.hasSecrets && !context.engine.round && !hasChance(game.model);
    this.ceiling = game.model.score ? Infinity : 1;
    this.scores = new Float64Array(game.seatCount);
    if (this.scores.length === 1 && !searcher.playout) this.habits = new MastPlayout(context.engine);
    this.isSampledEarly = game.model.score !== undefined && !searcher.playout && searcher.moves === undefined;
    this.present = context.engine.save();
  }

  start(count: number, movesLeft: number): void {
    const { engine } = this.context;
    this.tree.clear();
    this.nodes.clear();
    this.habits?.forget();
    this.present = engine.save();
    this.root = this.tree.addNode(count);
    this.rootMoves = this.hasSecrets ? engine.legal.all() : [];
    this.seat = engine.turn;
    this.movesLeft = movesLeft;
    this.futures = this.mean = this.spread = 0;
    this.lowest = Infinity;
    this.isProven = false;
  }

  step(): boolean {
    const { context, scores } = this;
    const { engine } = context;
    this.imaginePresent();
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
    this.habits?.learn(scores[0]);
    this.learn();
    if (proof > 0) this.prove(proof);
    return this.isProven || this.futures >= this.searcher.effort;
  }

  best(): number {
    const edges = this.tree.bestEdges(this.root, this.seat);
    return edges.length === 0 ? 0 : edges[this.context.random.below(edges.length)] - this.root - 1;
  }

  private imaginePresent(): void {
    const { engine } = this.context;
    this.context.returnTo(this.present);
    if (!this.hasSecrets) return;
    // The check is slow, so only the first future of each decision has it.
    if (this.futures === 0 && !engine.game.model.edition.waived.has("bad-guess")) checkedGuess(engine, this.seat);
    else engine.guess(this.seat);
  }

  /**
   * Plays down the tree, and then a playout. It gives the proof that it met, 0 for none, or -1 if it could not start.
   */
  private descend(): number {
    const { context, tree, path } = this;
    const { engine, random } = context;
    const exploration = EXPLORATION * Math.sqrt(this.spread / Math.max(1, this.futures));
    const before = this.isSampledEarly ? context.scoreSoFar(this.seat) : 0;
    let edge = 0;
    for (;;) {
      const count = this.depth < this.movesLeft ? engine.legal.list() : 0;
      if (count === 0) return this.isCertain && edge !== 0 ? this.newProof() : 0;
      const node = edge === 0 ? this.root : this.depth < MOST_DEPTH ? this.nodeAfter(edge, count) : 0;
      if (node === 0) break;
      const seat = engine.turn;
      edge = tree.edgeToTry(node, seat, exploration, random);
      // Weighing each move is work, even where listing them was free.
      engine.effort += count >> 3;
      const at = 3 * this.depth++;
      path[at] = node;
      path[at + 1] = edge;
      path[at + 2] = seat;
      if (tree.proofs[edge] !== 0) return tree.proofs[edge];
      if (node !== this.root || !this.hasSecrets) engine.legal.select(edge - node - 1);
      else if (!this.selectAtRoot(this.rootMoves[edge - node - 1])) return -1;
      this.habits?.note();
      engine.playSelected();
      if (tree.visits[edge] === 0 && !engine.hasEnded) break;
    }
    this.playOut(before);
    return 0;
  }

  /** If the score is still `before` after a short playout, perhaps only the game's end changes it, so play goes on. */
  private playOut(before: number): void {
    const { context } = this;
    const most = Math.min(this.movesLeft - this.depth, this.searcher.moves ?? PLAYOUT_MOVES);
    const early = this.isSampledEarly ? Math.min(most, SHORT_PLAYOUT) : most;
    context.playOut(early, this.habits);
    if (early < most && context.scoreSoFar(this.seat) === before) context.playOut(most - early, this.habits);
  }

  private nodeAfter(edge: number, count: number): number {
    const { tree, nodes } = this;
    if (this.isCertain) {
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

  /** Selects a real move in a guessed state, if it is legal there. In a format-1 save, that may depend on a secret. */
  private selectAtRoot({ command, args }: Move): boolean {
    const { engine } = this.context;
    const action = engine.legal.actions.indexOf(command);
    const listed = engine.functions.actions[action].args;
    for (let index = 0; index < engine.legal.counts[action]; index++) {
      if (!args.every((arg, i) => sameValue(arg, listed[index * args.length + i]))) continue;
      engine.legal.action = action;
      engine.legal.index = index;
      return true;
    }
    return false;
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
    this.imaginePresent();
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
