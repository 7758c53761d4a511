/**
 * Finds cycles and overlong chains among rules, routines and triggers. Nothing may call itself, so play needs no stack.
 */
import { LIMITS } from "../../problems/limits.js";
import type { Place } from "../../problems/place.js";
import { CheckError, type Problems } from "../../problems/problems.js";
import { quote } from "../../problems/words.js";

/** A rule, a routine or a trigger, as a link in a chain of calls. */
export interface CallLink {
  readonly name: string;
  readonly at: Place;
  /** A group stands for all the versions of a kind's rule, and is not named when a cycle is reported. */
  readonly isGroup?: boolean;
  /** A trigger or a group can close a cycle, but does not count towards the limit on a chain's length. */
  readonly addsNoDepth?: boolean;
}

const BREAK_IT = "Nothing can reach itself again. Change one of these so that the circle is broken.";
const QUEUE_OR_LOOP = `${BREAK_IT}
For a routine that sets itself off, queue the call: 'later: routine(arguments)'. To repeat, use 'while' in a list of effects.`;

export function reportCycle(problems: Problems, cycle: readonly CallLink[], hint = BREAK_IT): void {
  const names = [...cycle, cycle[0]].map(({ name }) => name);
  const shown = names.length > 12 ? [...names.slice(0, 6), "...", ...names.slice(-5)] : names;
  const notes = cycle.map(({ name, at }, i) => ({ at, message: `${quote(name)} needs ${quote(names[i + 1])}` }));
  problems.addAmong({ code: "cycle", message: `this goes round in a circle: ${shown.join(" -> ")}`, hint }, notes);
}

/**
 * Checks each rule and routine once, when it is first called. This depth-first search also finds cycles, and chains
 * that are too long.
 */
export class CallGraph {
  private readonly done = new Map<CallLink, { result: unknown; height: number }>();
  private readonly open: Array<{ callee: CallLink; height: number }> = [];
  private tooLong = false;

  constructor(private readonly problems: Problems) {}

  /** The rule or routine that is being checked now. */
  get innermost(): CallLink | undefined {
    return this.open.at(-1)?.callee;
  }

  /** Gives the result of a callee's check. It throws a CheckError if that has an error, which is reported already. */
  checkOnce<T>(callee: CallLink, check: () => T): T {
    const { result, height } = this.done.get(callee) ?? this.visit(callee, check);
    const caller = this.open.at(-1);
    if (caller) caller.height = Math.max(caller.height, height);
    if (result === undefined) throw new CheckError();
    return result as T;
  }

  private visit(callee: CallLink, check: () => unknown): { result: unknown; height: number } {
    const start = this.open.findIndex((link) => link.callee === callee);
    if (start >= 0) {
      reportCycle(
        this.problems,
        this.open.slice(start).flatMap((link) => (link.callee.isGroup ? [] : [link.callee])),
        QUEUE_OR_LOOP,
      );
      throw new CheckError();
    }
    const weight = callee.addsNoDepth ? 0 : 1;
    this.checkLength(this.open.filter((link) => !link.callee.addsNoDepth).length + weight, callee);
    const link = { callee, height: 0 };
    this.open.push(link);
    const result = this.problems.attempt(check);
    this.open.pop();
    const visited = { result, height: link.height + weight };
    this.done.set(callee, visited);
    this.checkLength(visited.height, callee);
    return visited;
  }

  private checkLength(length: number, { at }: CallLink): void {
    if (length <= LIMITS.chain) return;
    const message = `this chain of rules or routines is over the limit of ${LIMITS.chain}`;
    if (!this.tooLong) this.problems.error("limit", at, message);
    this.tooLong = true;
    throw new CheckError();
  }
}
