/** How explanations and coverage watch play. Only code compiled for them reports, so other play pays nothing. */
import type { Expression, Local } from "../model/expression.js";
import type { Stored } from "../model/facts.js";
import type { Value } from "../model/types.js";
import type { Place } from "../problems/place.js";

/** What a test or a branch belongs to. */
export type SiteRole =
  "if" | "for" | "refusal" | "outcome" | "trigger" | "invariant" | "ending" | "auto" | "argument" | "block";

/** A part of the rules that a probe can watch. */
export interface Site {
  /** `branch` is a list of effects that play may or may not reach, and `call` is a whole action or routine.
   * Explanations leave out what is `hidden`, with all that is in it. */
  readonly is: "test" | "let" | "rule" | "kind rule" | "draw" | "change" | "branch" | "call" | "hidden";
  readonly role?: SiteRole;
  /** In the author's words: "refusal locked". */
  readonly label: string;
  readonly at: Place;
  readonly expression?: Expression;
  /** The names whose values say which turn or call this is. */
  readonly locals?: readonly Local[];
}

export interface Probe<Player = never> {
  /** Told before a game is played: all of its sites, and what plays it. */
  start(sites: readonly Site[], player: Player): void;
  enter?(site: Site): void;
  /** A site that faults is never left. */
  leave(site: Site, result: Value | undefined): void;
  /** Told before a variable or a field that has a `seen_by` is read or changed. */
  usesSecret?(stored: Stored, entity: number, at: Place): void;
}
