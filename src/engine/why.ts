/** The probe that explains moves from the rules themselves: what was tried, with what values, and what changed. */
import type { Mode, Probe, Site } from "../formula/code.js";
import type { Frame } from "../formula/frame.js";
import { describeValue } from "../formula/literals.js";
import type { Term } from "../formula/term.js";
import { sameValue, type Value } from "../formula/types.js";
import { valuesIn } from "../formula/values-in.js";
import type { NamedValue } from "../problems/fault.js";
import { lineAt } from "../problems/place.js";
import { spanText } from "../problems/written.js";
import type { Game } from "./game.js";
import type { Machine } from "./machine.js";
import { toLines } from "./match.js";

export interface Change {
  readonly name: string;
  readonly from: string;
  readonly to: string;
}

export interface Reason {
  readonly type: "call" | "test" | "let" | "rule" | "draw" | "change" | "outcome";
  /** "refusal locked", or the name of the action, rule or `let`. */
  readonly name: string;
  readonly file: string;
  readonly line: number;
  /** The arguments, or the loop's variable. */
  readonly given: readonly NamedValue[];
  readonly formula?: string;
  /** There is none if it faulted. */
  result?: string;
  values: readonly NamedValue[];
  changes?: readonly Change[];
  /** The rules, draws and effects that it led to. */
  readonly inside: Reason[];
  /** How many more there were, past what is kept. */
  omitted?: number;
}

/** The opening, a command, or an automatic move: what it said, and why. */
export interface Explanation {
  readonly lines: readonly string[];
  readonly reasons: readonly Reason[];
}

const MOST_REASONS = 2000;
const MOST_IN_ALL = 100_000;

function isShown({ is, label }: Site): boolean {
  return is !== "branch" || label.startsWith("outcome ");
}

export class Tracer implements Probe {
  readonly mode: Mode = { probe: this };
  private moves: Array<{ said: number; reasons: Reason[] }> = [];
  private open: Reason[] = [];
  private recording = false;
  private machine: Machine | undefined;
  private inMove = 0;
  private inAll = 0;

  constructor(private readonly game: Game) {}

  /** Plays an opening or a command, and adds its moves to a list, even if it faults. */
  explain<T>(play: () => T, into: Explanation[]): T {
    this.moves = [{ said: 0, reasons: [] }];
    this.open = [];
    this.machine = undefined;
    this.inMove = 0;
    this.inAll = 0;
    this.recording = true;
    try {
      return play();
    } finally {
      this.recording = false;
      const said = (this.machine as Machine | undefined)?.said ?? [];
      for (const [i, { said: from, reasons }] of this.moves.entries()) {
        into.push({ lines: toLines(said.slice(from, this.moves[i + 1]?.said)), reasons });
      }
    }
  }

  wrap<F extends Frame, T>(site: Site, run: (frame: F) => T): (frame: F) => T {
    if (!isShown(site)) return run;
    return (frame) => {
      if (!this.recording) return run(frame);
      this.machine = frame as Frame as Machine;
      const parent = this.open.at(-1);
      const isFull = parent !== undefined && (this.inMove >= MOST_REASONS || this.inAll >= MOST_IN_ALL);
      if (isFull && site.is !== "say") parent.omitted = (parent.omitted ?? 0) + 1;
      return isFull || site.is === "say" ? this.unseen(() => run(frame)) : this.record(site, frame, run);
    };
  }

  private unseen<T>(run: () => T): T {
    this.recording = false;
    try {
      return run();
    } finally {
      this.recording = true;
    }
  }

  private record<F extends Frame, T>(site: Site, frame: F, run: (frame: F) => T): T {
    const { is, label, at, term, cells = [] } = site;
    const type = is === "kind rule" ? "rule" : is === "branch" || is === "say" ? "outcome" : is;
    const reason: Reason = {
      type,
      name: label,
      file: at.source.file,
      line: lineAt(at).number,
      given: cells.map(({ name, slot, type: its }) => [name, describeValue(frame.slots[slot] as Value, its)]),
      ...(term && type !== "change" ? { formula: spanText(term.at) } : {}),
      values: type === "change" ? this.valuesIn(term, frame) : [],
      inside: [],
    };
    const siblings = this.open.at(-1)?.inside ?? this.moves[this.moves.length - 1].reasons;
    const before = type === "change" ? this.machine?.save().values : undefined;
    siblings.push(reason);
    this.open.push(reason);
    this.inMove++;
    this.inAll++;
    const result = run(frame);
    this.open.pop();
    if (before) reason.changes = this.changesSince(before, frame);
    else if (term) {
      reason.result = describeValue(result as Value, term.type);
      reason.values = this.valuesIn(term, frame);
    }
    // An invariant that holds explains nothing, and an automatic move that is due begins an explanation of its own.
    if (result === true && type === "test" && /^(invariant|auto) /.test(label)) {
      siblings.pop();
      if (label.startsWith("auto ")) this.moves.push({ said: this.machine?.said.length ?? 0, reasons: [reason] });
      this.inMove = 0;
    }
    return result;
  }

  /** Rules are left out, as each has a reason of its own. */
  private valuesIn(term: Term | undefined, frame: Frame): NamedValue[] {
    if (!term) return [];
    const whole = spanText(term.at);
    const values = valuesIn([term], frame, this.game.plain.compiler, (part) => !part.callsRule);
    return values.filter(([name]) => name !== whole || !name.endsWith(")"));
  }

  private changesSince(before: readonly Value[], frame: Frame): Change[] {
    return this.game.rules.state.flatMap(({ slot, type, name, owner }, i) => {
      const now = frame.slots[slot] as Value;
      if (sameValue(before[i], now)) return [];
      return [
        { name: owner ? `${owner}.${name}` : name, from: describeValue(before[i], type), to: describeValue(now, type) },
      ];
    });
  }
}
