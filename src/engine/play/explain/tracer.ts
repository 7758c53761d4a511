/** The probe that explains moves from the rules themselves: what was tried, with what values, and what changed. */
import type { Expression, Local } from "../../model/expression.js";
import { findPop, type Stored } from "../../model/facts.js";
import { sameValue, type Value } from "../../model/types.js";
import { describeValue, keyOf } from "../../model/values.js";
import type { NamedValue } from "../../problems/fault.js";
import { lineAt } from "../../problems/place.js";
import { spanText } from "../../problems/source-text.js";
import type { Snapshot } from "../../runtime/machine.js";
import type { Site, SiteRole } from "../../runtime/probe.js";
import type { Decision } from "../bots/bot.js";
import type { Engine } from "../engine.js";
import { transcriptLines } from "../lines.js";
import type { MatchProbe } from "../match-runner.js";
import { spell } from "../moves.js";
import { valuesIn } from "./values-in.js";

export interface Change {
  readonly name: string;
  readonly from: string;
  readonly to: string;
}

export interface Reason {
  readonly type: "call" | "test" | "let" | "rule" | "draw" | "change" | "later" | "outcome" | "bot" | "secret";
  /** For a test or an outcome: what it belongs to. */
  readonly role?: SiteRole;
  /** The name of the action, rule or `let`, or a label such as "refusal locked". */
  readonly name: string;
  readonly file: string;
  readonly line: number;
  /** The arguments, or the loop's variable. */
  readonly given: readonly NamedValue[];
  readonly formula?: string;
  /** The formula's value. There is none if the formula faulted. */
  result?: string;
  /** The values of the formula's parts. For a bot, these are its candidates, each with its `best` if there is one. */
  values: readonly NamedValue[];
  changes?: readonly Change[];
  /** The rules, draws and effects that it led to. */
  readonly inside: Reason[];
  /** How many more reasons were inside it, past the limit of those that are kept. */
  omitted?: number;
}

/** The opening, a command, or an automatic move: what it said, and why. */
export interface Explanation {
  readonly lines: readonly string[];
  readonly reasons: readonly Reason[];
}

const MOST_REASONS = 2000;
const MOST_IN_ALL = 100_000;

function isShown({ is, role }: Site): boolean {
  return is !== "branch" || role === "outcome";
}

/** The values in such a formula are taken before it runs, as a pop leaves its list shorter. */
function pops(formula: Expression | undefined): boolean {
  return formula !== undefined && findPop([formula]) !== undefined;
}

/** Whether the value of a part of a formula may be shown. */
type MayShow = (node: Expression) => boolean;

/** The values of a formula's parts. The rules that it calls are left out, as each has a reason of its own. */
function ownValuesIn(engine: Engine, formula: Expression | undefined, mayShow: MayShow): NamedValue[] {
  if (!formula) return [];
  const whole = spanText(formula.at);
  const values = valuesIn(engine, [formula], (node) => node.is !== "call" && node.is !== "dispatch" && mayShow(node));
  return values.filter(([name]) => name !== whole || !name.endsWith(")"));
}

export function changesSince(
  { game: { layout }, state }: Engine,
  before: Snapshot,
  canSee?: (stored: Stored, entity: number) => boolean,
): Change[] {
  const changes: Change[] = [];
  for (const stored of layout.addresses.keys()) {
    const table = "table" in stored ? stored.table : undefined;
    // A copy that has just been made has not changed.
    for (const entity of table ? [...table.keys.keys(), ...layout.copiesOf(before, table)] : [0]) {
      const [from, to] = [layout.read(before, stored, entity), layout.read(state, stored, entity)];
      if (from === undefined || to === undefined || sameValue(from, to) || canSee?.(stored, entity) === false) continue;
      const name = table ? `${keyOf(table, entity)}.${stored.name}` : stored.name;
      changes.push({ name, from: describeValue(from, stored.type), to: describeValue(to, stored.type) });
    }
  }
  return changes;
}

/** Notes how things stand, and gives a function that lists what has changed since: in a `let` name, or else in the state. */
function watchChanges(engine: Engine, local: Local | undefined): () => Change[] {
  if (!local) {
    const before = engine.save();
    return () => changesSince(engine, before);
  }
  const { id, name, type } = local;
  const held = engine.state.locals[id];
  const from = typeof held === "object" ? held.slice() : held;
  return () => {
    const to = engine.state.locals[id];
    return sameValue(from, to) ? [] : [{ name, from: describeValue(from, type), to: describeValue(to, type) }];
  };
}

/** Where seats decide at once, one command runs the moves of several, so each move says whose it is. */
function moverOf({ round, game, turn }: Engine, { is, label }: Site): NamedValue[] {
  const isMove =
    round &&
    is === "call" &&
    game.model.commands.some(({ name, role, auto }) => name === label && role === "action" && !auto);
  return isMove ? [["mover", game.seatNames[turn]]] : [];
}

/** What has been recorded of one opening or command. */
class Recording {
  readonly moves: Array<{ said: number; reasons: Reason[] }> = [{ said: 0, reasons: [] }];
  private readonly open: Array<{ reason: Reason; changes?: () => Change[] }> = [];
  /** How deep play is inside a site that is passed over, with all that is in it. */
  private unseen = 0;
  private inMove = 0;
  private inAll = 0;

  constructor(private readonly mayShow: MayShow) {}

  enter(engine: Engine, site: Site): void {
    const parent = this.open.at(-1)?.reason;
    const isFull = parent !== undefined && (this.inMove >= MOST_REASONS || this.inAll >= MOST_IN_ALL);
    const { is, role, label, at, expression, locals = [] } = site;
    if (this.unseen > 0 || is === "hidden" || isFull) {
      if (parent && this.unseen === 0 && is !== "hidden") parent.omitted = (parent.omitted ?? 0) + 1;
      this.unseen++;
      return;
    }
    const type = is === "kind rule" ? "rule" : is === "branch" ? "outcome" : is;
    const reason: Reason = {
      type,
      ...(role ? { role } : {}),
      name: label,
      file: at.source.file,
      line: lineAt(at).number,
      given: [
        ...moverOf(engine, site),
        ...locals.map((local): NamedValue => [local.name, describeValue(engine.state.locals[local.id], local.type)]),
      ],
      ...(expression && type !== "change" ? { formula: spanText(expression.at) } : {}),
      values: type === "change" || pops(expression) ? ownValuesIn(engine, expression, this.mayShow) : [],
      inside: [],
    };
    this.siblings.push(reason);
    this.open.push({ reason, changes: type === "change" ? watchChanges(engine, site.changes) : undefined });
    this.inMove++;
    this.inAll++;
  }

  leave(engine: Engine, { is, role, expression }: Site, result: Value | undefined): void {
    const left = this.unseen > 0 ? undefined : this.open.pop();
    if (!left) {
      this.unseen--;
      return;
    }
    const { reason, changes } = left;
    if (changes) reason.changes = changes();
    else if (expression && result !== undefined) {
      reason.result = describeValue(result, expression.type);
      if (!pops(expression)) reason.values = ownValuesIn(engine, expression, this.mayShow);
    }
    // An invariant that holds explains nothing, and an automatic move that is due begins an explanation of its own.
    if (result !== true || is !== "test" || (role !== "invariant" && role !== "auto")) return;
    this.siblings.pop();
    if (role === "auto") this.moves.push({ said: engine.state.said.length, reasons: [reason] });
    this.inMove = 0;
  }

  dropUnfinished(): void {
    const outermost = this.open.findIndex(({ reason }) => reason.type !== "call" && reason.type !== "outcome");
    if (outermost < 0) return;
    this.open.length = outermost;
    this.siblings.pop();
  }

  private get siblings(): Reason[] {
    return this.open.at(-1)?.reason.inside ?? this.moves[this.moves.length - 1].reasons;
  }
}

export class Tracer implements MatchProbe {
  private engine: Engine | undefined;
  private recording: Recording | undefined;

  constructor(private readonly mayShow: MayShow = () => true) {}

  /** Plays an opening or a command, and adds its moves to a list, even if it faults. */
  explain<T>(play: () => T, into: Explanation[]): T {
    const recording = new Recording(this.mayShow);
    this.recording = recording;
    try {
      return play();
    } finally {
      this.recording = undefined;
      const { moves } = recording;
      const said = this.engine?.state.said ?? [];
      for (const [i, { said: from, reasons }] of moves.entries()) {
        into.push({
          lines: this.engine ? transcriptLines(this.engine.game, said.slice(from, moves[i + 1]?.said)) : [],
          reasons,
        });
      }
    }
  }

  /** Forgets the test, `let` or effect that play is in the middle of. Nothing more of this command may be told after it. */
  dropUnfinished(): void {
    this.recording?.dropUnfinished();
  }

  start(_: readonly Site[], engine: Engine): void {
    this.engine = engine;
  }

  decided(bot: string, { preference, number, candidates }: Decision): void {
    const { at, test, best } = preference;
    const parts = [test && `if ${spanText(test.at)}`, best && `best ${spanText(best.at)}`].flatMap(
      (part) => part ?? [],
    );
    const ranked = candidates.toSorted((a, b) => (b[1] ?? 0) - (a[1] ?? 0));
    this.recording?.moves[0].reasons.push({
      type: "bot",
      name: bot,
      file: at.source.file,
      line: lineAt(at).number,
      given: [],
      formula: [preference.action.name, ...parts].join(", "),
      result: `preference ${number}`,
      values: ranked.slice(0, MOST_REASONS).map(([move, value]) => [spell(move), String(value ?? "")]),
      inside: [],
    });
  }

  enter(site: Site): void {
    if (this.engine && isShown(site)) this.recording?.enter(this.engine, site);
  }

  leave(site: Site, result: Value | undefined): void {
    if (this.engine && isShown(site)) this.recording?.leave(this.engine, site, result);
  }
}
