/**
 * Explains a command to one seat. Once the rules use something that is secret from the seat, even which test or effect
 * comes next could give the secret away. So the explanation stops there, and ends with the changes that the seat can see.
 */
import type { Stored } from "../../model/facts.js";
import type { Value } from "../../model/types.js";
import { lineAt, type Place } from "../../problems/place.js";
import type { Snapshot } from "../../runtime/machine.js";
import type { Site } from "../../runtime/probe.js";
import type { CompiledGame } from "../compiled-game.js";
import { textForSeat } from "../copy-numbers.js";
import { Engine } from "../engine.js";
import type { MatchProbe } from "../match-runner.js";
import { ObservedState } from "../observed-state.js";
import { changesSince, type Explanation, type Reason, Tracer } from "./tracer.js";

/** One command while it is being explained. */
interface Watch {
  readonly before: Snapshot;
  /** What the seat could see when the command was sent. */
  readonly observed: ObservedState;
  /** The sites that play is inside, the innermost last. */
  readonly open: Site[];
  /** Where the explanation stopped. */
  stop?: Place;
}

export class SeatTracer implements MatchProbe {
  private readonly tracer: Tracer;
  private engine: Engine;
  private watch: Watch | undefined;

  constructor(
    private readonly game: CompiledGame,
    private readonly seat: number,
  ) {
    // A formula may use a secret list's length without its items, so not all of its parts may be shown.
    this.tracer = new Tracer((node) => this.watch?.observed.canSeeValueOf(node) ?? false);
    // Until a match starts, this holds the state before the opening.
    this.engine = new Engine(game, "quiet");
  }

  /** Like the tracer's. With `secretAt`, the place of a secret or sealed action, only the changes are told. */
  explain<T>(play: () => T, into: Explanation[], secretAt?: Place): T {
    const before = this.engine.save();
    const watch: Watch = { before, observed: new ObservedState(this.engine, this.seat), open: [], stop: secretAt };
    const moves: Explanation[] = [];
    this.watch = watch;
    try {
      return this.tracer.explain(play, moves);
    } finally {
      this.watch = undefined;
      const reasons = moves.flatMap((move) => move.reasons);
      if (watch.stop) reasons.push(this.lastReason(watch, watch.stop));
      // A copy may be named in any text of a reason, at any depth.
      const redact = (_: string, part: unknown): unknown =>
        typeof part === "string" ? textForSeat(this.game, part) : part;
      into.push({ lines: [], reasons: JSON.parse(JSON.stringify(reasons), redact) });
    }
  }

  start(sites: readonly Site[], engine: Engine): void {
    this.engine = engine;
    this.tracer.start(sites, engine);
  }

  enter(site: Site): void {
    const { watch } = this;
    if (!watch || watch.stop) return;
    watch.open.push(site);
    // A draw may be dealt to a secret, and the number in a copy's name tells how many were made unseen.
    if (site.is === "draw" || site.expression?.is === "copy") this.stopAt(watch, site.at);
    else this.tracer.enter(site);
  }

  leave(site: Site, result: Value | undefined): void {
    if (!this.watch || this.watch.stop) return;
    this.watch.open.pop();
    this.tracer.leave(site, result);
  }

  usesSecret(stored: Stored, entity: number, at: Place): void {
    const { watch } = this;
    if (!watch || watch.stop || watch.open.some(({ is }) => is === "hidden")) return;
    if (!watch.observed.canSee(stored, entity)) this.stopAt(watch, at);
  }

  private stopAt(watch: Watch, at: Place): void {
    watch.stop = at;
    this.tracer.dropUnfinished();
  }

  private lastReason({ before, observed }: Watch, at: Place): Reason {
    const now = new ObservedState(this.engine, this.seat);
    const isSeen = (stored: Stored, entity: number): boolean =>
      observed.canSee(stored, entity) &&
      now.canSee(stored, entity) &&
      (!("table" in stored) || now.entitiesOf(stored.table).includes(entity));
    return {
      type: "secret",
      name: "the rest may depend on what is secret from you",
      file: at.source.file,
      line: lineAt(at).number,
      given: [],
      values: [],
      changes: changesSince(this.engine, before, isSeen),
      inside: [],
    };
  }
}
