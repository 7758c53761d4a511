/**
 * A probe watches play, for explanations and for coverage. Only code that is compiled in the mode `probed` reports to
 * one, so other play is not slowed.
 */
import type { Expression, Local } from "../model/expression.js";
import type { Stored } from "../model/facts.js";
import type { Value } from "../model/types.js";
import type { Place } from "../problems/place.js";

/** What a test or a branch belongs to. */
export type SiteRole =
  "if" | "for" | "while" | "refusal" | "outcome" | "trigger" | "invariant" | "ending" | "auto" | "argument" | "block";

/** A part of the rules that a probe can watch. */
export interface Site {
  /**
   * A `branch` is a list of effects that play may or may not reach, and a `call` is a whole action or routine.
   * Explanations leave out a `hidden` site and everything inside it.
   */
  readonly is: "test" | "let" | "rule" | "kind rule" | "draw" | "change" | "later" | "branch" | "call" | "hidden";
  readonly role?: SiteRole;
  /** The site's name in the author's words, such as "refusal locked". */
  readonly label: string;
  readonly at: Place;
  readonly expression?: Expression;
  /** The locals whose values tell one turn of a loop, or one call, from another. */
  readonly locals?: readonly Local[];
  /** The `let` name that a `change` is made to, if it is not made to the state. */
  readonly changes?: Local;
}

export interface Probe<Player = never> {
  /** This is called before a game is played, with all of its sites and the engine that plays it. */
  start(sites: readonly Site[], player: Player): void;
  enter?(site: Site): void;
  /** This is not called for a site that faults. */
  leave(site: Site, result: Value | undefined): void;
  /** This is called before a variable or a field that has a `seen_by` is read or changed. */
  usesSecret?(stored: Stored, entity: number, at: Place): void;
}
