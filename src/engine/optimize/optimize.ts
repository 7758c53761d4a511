/**
 * Rewrites a model for quiet play, as a careful author would have written it. The result plays the same games and
 * raises the same faults. It may count less towards the limits on work and on the size of all lists, and never more.
 *
 * Each pass rewrites one formula at a time, from the inside out. They share one walk of the model, to keep loading quick.
 */
import { allNodes, type ModelNode } from "../model/walk.js";
import { StateLayout } from "../runtime/state-layout.js";
import { Analysis, clausesOf } from "./analysis.js";
import { fixChoices } from "./fix-choices.js";
import { foldConstants } from "./fold-constants.js";
import { fuseLoops } from "./fuse-loops.js";
import { hoist } from "./hoist.js";
import { inline } from "./inline.js";
import { type Rewrite, rewriteFormulas } from "./rewrite.js";
import { skipLists } from "./skip-lists.js";
import { markSmallLists } from "./small-lists.js";
import { stopEarly } from "./stop-early.js";
import { tabulate } from "./tabulate.js";
import { testRanges } from "./test-ranges.js";
import { unroll } from "./unroll.js";

/** A pass gives its rewrite, or the parts to replace. `nodes` has all of the model's nodes, each before those inside it. */
type Pass = (analysis: Analysis, nodes: readonly ModelNode[]) => Rewrite | ReadonlyMap<object, object>;

export const PASSES: readonly Pass[] = [
  fixChoices,
  foldConstants,
  inline,
  fuseLoops,
  testRanges,
  skipLists,
  stopEarly,
  hoist,
  markSmallLists,
  unroll,
  tabulate,
];

/** Gives a layout with the same addresses, whose `model` is the optimised one. */
export function optimize(layout: StateLayout, passes: readonly Pass[] = PASSES): StateLayout {
  const { model, columns, addresses, copies } = layout;
  const analysis = new Analysis(layout);
  const nodes = allNodes(model);
  for (const node of nodes) analysis.noteRanges(clausesOf(node));
  const made = passes.map((pass) => pass(analysis, nodes));
  const rewrites = made.filter((one) => typeof one === "function");
  const replaced = made.flatMap((one) => (typeof one === "function" ? [] : [...one]));
  const rewrite: Rewrite = (node, written) => {
    // More may be known of a loop's variables once its lists have been rewritten.
    if (node !== written) analysis.noteRanges(clausesOf(node));
    return rewrites.reduce((result, next) => next(result, written), node);
  };
  const { rules, routines, commands, opening, invariants, endings, seats, score, guess, bots } = model;
  const played = { rules, routines, commands, opening, invariants, endings, seats, score, guess, bots };
  const rewritten = rewriteFormulas(played, rewrite, replaced);
  if (rewritten === played) return layout;
  return new StateLayout({ ...model, ...rewritten }, columns, {
    changing: new Set(addresses.keys()),
    copied: copies.keys(),
  });
}
