/** The probe of a search. It notes what a game reaches, and how near it comes to each boundary. */
import { compileGame, type Program } from "../../../engine/compile/program.js";
import type { Expression } from "../../../engine/model/expression.js";
import { isNumeric, type Value } from "../../../engine/model/types.js";
import { allNodes, type ModelNode } from "../../../engine/model/walk.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import type { Site } from "../../../engine/runtime/probe.js";

/** Two numbers that a rule holds against each other, in a comparison, a `min` or a `max`. */
export interface Boundary {
  readonly node: Expression;
  readonly left: Expression;
  readonly right: Expression;
}

/** How far a boundary's left side was above its right. */
export interface Gap {
  readonly boundary: Boundary;
  readonly size: number;
}

/** What one game showed. */
export interface Sights {
  /** With the step that first had it. Each is a site with one sort of result, a boundary with one size of gap, or if negative, a count of rows. */
  readonly features: Map<number, number>;
  /** For each feature of a boundary, in the order seen. */
  readonly gaps: Gap[];
}

const FEATURES_PER_SITE = 64;
const FAR = 24;
/** The features of a site: that it was entered, up to four sorts of result, and then its gaps. */
const ENTERED = 0;
const FIRST_RESULT = 1;
const NO_GAP = 32;

function boundaryAt(node: ModelNode): Boundary[] {
  const isExtreme = node.is === "function" && (node.name === "min" || node.name === "max");
  if (node.is !== "compare" && !isExtreme) return [];
  const [left, right] = node.is === "compare" ? [node.left, node.right] : node.args;
  return right && isNumeric(left.type) && isNumeric(right.type) ? [{ node, left, right }] : [];
}

/** Exact when small, and ever coarser, so that coming nearer is something new. */
function gradeOf(size: number): number {
  const distance = Math.ceil(Math.abs(size));
  return Math.sign(size) * (distance <= 2 ? distance : Math.min(FAR, 1 + Math.ceil(Math.log2(distance))));
}

/** A list is empty, or has one item, or has more, which rise or fall. */
function sortOf(list: readonly Value[]): number {
  return list.length < 2 ? list.length : typeof list[0] === "number" && list[0] > Number(list[1]) ? 3 : 2;
}

export function siteOf(feature: number): number {
  return Math.floor(feature / FEATURES_PER_SITE);
}

export function entryOf(site: number): number {
  return site * FEATURES_PER_SITE + ENTERED;
}

/** Whether a feature is a case that a rule tells apart, and no mere step on the way to a boundary. */
export function isCase(feature: number): boolean {
  const sort = feature % FEATURES_PER_SITE;
  return feature < 0 || sort < NO_GAP - FAR || Math.abs(sort - NO_GAP) <= 1;
}

/** A boundary's latest left side and gap, and the game that had them. */
interface Sides {
  readonly boundary: Boundary;
  left: number;
  size: number;
  game: number;
}

interface Post {
  readonly base: number;
  /** The boundary of which it is a side. */
  readonly side?: Sides;
}

export class CoverageProbe {
  readonly program: Program;
  readonly boundaries: readonly Boundary[];
  sights: Sights = { features: new Map(), gaps: [] };
  step = 0;
  private readonly sides: Sides[] = [];
  private readonly posts = new Map<Site, Post>();
  /** For each feature, the last game that had it. */
  private readonly stamps: Int32Array;
  private games = 0;

  constructor({ model, layout }: CompiledGame) {
    const nodes = allNodes(model);
    this.boundaries = nodes.flatMap(boundaryAt);
    const sides = new Map<Expression, Sides>();
    for (const boundary of this.boundaries) {
      const side = { boundary, left: 0, size: 0, game: 0 };
      this.sides.push(side);
      sides.set(boundary.left, side).set(boundary.right, side);
    }
    const cases = nodes.filter(
      (node): node is Expression =>
        "type" in node && node.is !== "literal" && (node.type.is === "bool" || node.type.is === "list"),
    );
    this.program = compileGame(model, layout, "probed", new Set([...cases, ...sides.keys()]));
    for (const [i, site] of this.program.sites.entries())
      this.posts.set(site, { base: entryOf(i), side: site.expression && sides.get(site.expression) });
    this.stamps = new Int32Array(entryOf(this.posts.size));
  }

  start(): void {
    this.games++;
    this.step = 0;
    this.sights = { features: new Map(), gaps: [] };
  }

  leave(site: Site, result: Value | undefined): void {
    const { base, side } = this.posts.get(site) as Post;
    this.note(base + ENTERED);
    if (typeof result === "boolean") this.note(base + FIRST_RESULT + Number(result));
    else if (typeof result === "object") this.note(base + FIRST_RESULT + sortOf(result));
    else if (side && site.expression === side.boundary.left) side.left = Number(result);
    else if (side) {
      const size = side.left - Number(result);
      side.size = size;
      side.game = this.games;
      if (this.note(base + NO_GAP + gradeOf(size))) this.sights.gaps.push({ boundary: side.boundary, size });
    }
  }

  /** For each boundary that this game has come to, how it last stood. */
  latestGaps(): Gap[] {
    return this.sides.filter(({ game }) => game === this.games).map(({ boundary, size }) => ({ boundary, size }));
  }

  /** Notes how many rows of a field have changed, so that a game that must change them all is led on. */
  progress(field: number, rows: number): void {
    const feature = -(entryOf(field) + Math.min(rows, FEATURES_PER_SITE - 1) + 1);
    if (!this.sights.features.has(feature)) this.sights.features.set(feature, this.step);
  }

  private note(feature: number): boolean {
    if (this.stamps[feature] === this.games) return false;
    this.stamps[feature] = this.games;
    this.sights.features.set(feature, this.step);
    return true;
  }
}
