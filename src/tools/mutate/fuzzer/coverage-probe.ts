/**
 * Records the coverage of one game as a set of numbered features. A site is a place in the rules that reports to the
 * probe. Its features are that it ran, the class of its result (true or false, or a list's length and order), and at a
 * comparison, the branch distance. For `gold >= fee` that is `gold - fee`.
 */
import { compileGame, type Program } from "../../../engine/compile/program.js";
import type { Expression } from "../../../engine/model/expression.js";
import { isNumeric, type Value } from "../../../engine/model/types.js";
import { allNodes, type ModelNode } from "../../../engine/model/walk.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import type { Site } from "../../../engine/runtime/probe.js";

/** Two numbers that a rule compares, with an operator or in a `min` or a `max`. */
export interface Boundary {
  readonly node: Expression;
  readonly left: Expression;
  readonly right: Expression;
}

/** A branch distance: how far a boundary's left side was above its right. */
export interface Distance {
  readonly boundary: Boundary;
  readonly size: number;
}

export interface Coverage {
  /** Maps each feature to the first step that had it. Negative features are those of `noteChangedRows`. */
  readonly features: Map<number, number>;
  /** The distance that first gave each feature of a boundary, in the order in which they were seen. */
  readonly distances: Distance[];
}

const FEATURES_PER_SITE = 64;
const LAST_BUCKET = 24;
/** These are offsets among a site's features. Its distances lie on both sides of `ZERO_DISTANCE`. */
const ENTERED = 0;
const FIRST_RESULT = 1;
const ZERO_DISTANCE = 32;

function boundaryAt(node: ModelNode): Boundary[] {
  const isExtreme = node.is === "function" && (node.name === "min" || node.name === "max");
  if (node.is !== "compare" && !isExtreme) return [];
  const [left, right] = node.is === "compare" ? [node.left, node.right] : node.args;
  return right && isNumeric(left.type) && isNumeric(right.type) ? [{ node, left, right }] : [];
}

/** Small distances each have a bucket, and larger ones share by powers of two, so that coming closer counts as new. */
function bucketOf(size: number): number {
  const magnitude = Math.ceil(Math.abs(size));
  return Math.sign(size) * (magnitude <= 2 ? magnitude : Math.min(LAST_BUCKET, 1 + Math.ceil(Math.log2(magnitude))));
}

/** There are four classes of list: empty, one item, rising, and falling. */
function listClassOf(list: readonly Value[]): number {
  return list.length < 2 ? list.length : typeof list[0] === "number" && list[0] > Number(list[1]) ? 3 : 2;
}

export function siteOf(feature: number): number {
  return Math.floor(feature / FEATURES_PER_SITE);
}

export function entryOf(site: number): number {
  return site * FEATURES_PER_SITE + ENTERED;
}

/** A branch is any feature but a distance above 1. Those only guide the fuzzer, and need no test of their own. */
export function isBranch(feature: number): boolean {
  const offset = feature % FEATURES_PER_SITE;
  return feature < 0 || offset < ZERO_DISTANCE - LAST_BUCKET || Math.abs(offset - ZERO_DISTANCE) <= 1;
}

/** A boundary's latest left side and distance, and the number of the game that had them. */
interface BoundaryState {
  readonly boundary: Boundary;
  left: number;
  size: number;
  game: number;
}

interface SiteInfo {
  /** The site's first feature. */
  readonly base: number;
  /** It is set if the site is one side of a boundary. */
  readonly side?: BoundaryState;
}

export class CoverageProbe {
  readonly program: Program;
  readonly boundaries: readonly Boundary[];
  coverage: Coverage = { features: new Map(), distances: [] };
  step = 0;
  private readonly sides: BoundaryState[] = [];
  private readonly sites = new Map<Site, SiteInfo>();
  /** For each feature, the last game that had it. */
  private readonly lastGameWith: Int32Array;
  private games = 0;

  constructor({ model, layout }: CompiledGame) {
    const nodes = allNodes(model);
    this.boundaries = nodes.flatMap(boundaryAt);
    const sides = new Map<Expression, BoundaryState>();
    for (const boundary of this.boundaries) {
      const side = { boundary, left: 0, size: 0, game: 0 };
      this.sides.push(side);
      sides.set(boundary.left, side).set(boundary.right, side);
    }
    const branching = nodes.filter(
      (node): node is Expression =>
        "type" in node && node.is !== "literal" && (node.type.is === "bool" || node.type.is === "list"),
    );
    this.program = compileGame(layout, "probed", { watched: new Set([...branching, ...sides.keys()]) });
    for (const [i, site] of this.program.sites.entries())
      this.sites.set(site, { base: entryOf(i), side: site.expression && sides.get(site.expression) });
    this.lastGameWith = new Int32Array(entryOf(this.sites.size));
  }

  start(): void {
    this.games++;
    this.step = 0;
    this.coverage = { features: new Map(), distances: [] };
  }

  leave(site: Site, result: Value | undefined): void {
    const { base, side } = this.sites.get(site) as SiteInfo;
    this.note(base + ENTERED);
    if (typeof result === "boolean") this.note(base + FIRST_RESULT + Number(result));
    else if (typeof result === "object") this.note(base + FIRST_RESULT + listClassOf(result));
    else if (side && site.expression === side.boundary.left) side.left = Number(result);
    else if (side) {
      const size = side.left - Number(result);
      side.size = size;
      side.game = this.games;
      if (this.note(base + ZERO_DISTANCE + bucketOf(size)))
        this.coverage.distances.push({ boundary: side.boundary, size });
    }
  }

  /** Returns the last distance of each boundary that this game has come to. */
  latestDistances(): Distance[] {
    return this.sides.filter(({ game }) => game === this.games).map(({ boundary, size }) => ({ boundary, size }));
  }

  /** Makes a feature of how many rows of a field have changed, to guide a game that must change them all. */
  noteChangedRows(field: number, rows: number): void {
    const feature = -(entryOf(field) + Math.min(rows, FEATURES_PER_SITE - 1) + 1);
    if (!this.coverage.features.has(feature)) this.coverage.features.set(feature, this.step);
  }

  private note(feature: number): boolean {
    if (this.lastGameWith[feature] === this.games) return false;
    this.lastGameWith[feature] = this.games;
    this.coverage.features.set(feature, this.step);
    return true;
  }
}
