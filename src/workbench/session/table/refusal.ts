/** Asks the game why a move would be refused. Nothing is played or recorded. */
import { choicesOf } from "../../../engine/model/choices.js";
import type { Command } from "../../../engine/model/model.js";
import { NO_ENTITY, type Value } from "../../../engine/model/types.js";
import { toPlain } from "../../../engine/model/values.js";
import { requestAfter } from "../../../engine/play/commands/read-argument.js";
import type { Engine } from "../../../engine/play/engine.js";
import type { PlainMove } from "../../../engine/play/moves.js";
import type { SeatView } from "../../../engine/play/seat-view.js";
import { unlessRuleFails } from "../../../engine/runtime/rule-error.js";
import { itemTypeOf } from "./bindings.js";

/** A move that may be incomplete. For each argument it has the items that are wanted, as JSON of their plain values. */
export interface Wish {
  readonly action: Command;
  readonly items: ReadonlyArray<readonly string[]>;
}

export function wishFor(action: Command, { args }: PlainMove): Wish {
  const itemsOf = (arg: unknown, i: number): unknown[] => (action.takes[i].some && Array.isArray(arg) ? arg : [arg]);
  return { action, items: args.map((arg, i) => itemsOf(arg, i).map((item) => JSON.stringify(item))) };
}

/**
 * Completes the wish with the first choices, and has the game say its refusal. This gives the number of the action's
 * refusals that the move got past, or -1 if an item is not among its argument's choices.
 */
function sayRefusal(engine: Engine, { action, items }: Wish): number {
  const args: Value[] = [];
  engine.beginCommand();
  for (const [i, parameter] of action.takes.entries()) {
    const request = requestAfter(engine, action, args);
    const left = request ? [...(request.items ?? choicesOf(parameter))] : [];
    const taken = (request ? (items[i] ?? []) : []).map((item) => {
      const place = left.findIndex((value) => JSON.stringify(toPlain(value, itemTypeOf(parameter))) === item);
      return place < 0 ? undefined : left.splice(place, 1)[0];
    });
    const values = [...taken, ...left].slice(0, Math.max(taken.length, request?.counts?.[0] ?? 1));
    if (values.includes(undefined) || (request && !request.counts && values.length === 0)) {
      if (taken.length > 0) engine.argumentsOf(action)[i].say?.(...args);
      return -1;
    }
    args.push(request?.counts ? (values as Value[]) : (values[0] ?? NO_ENTITY));
  }
  return engine.refuse({ command: action, args });
}

/** The game has no words for an item outside a `from` with no `say`, so the action's `help` is the best reason. */
function notAChoice({ name, help }: Command): string {
  return `That is not among the choices for "${name.replaceAll("_", " ")}" now. ${help ?? ""}`.trim();
}

/** Of several wishes, the one that gets furthest is taken to be what the player meant. */
export function refusalOf({ match: { engine }, observation }: SeatView, wishes: readonly Wish[]): string | undefined {
  const refusals = wishes.flatMap((wish) => {
    const before = engine.save();
    const passed = unlessRuleFails(() => sayRefusal(engine, wish));
    const text = passed === undefined ? "" : observation.hear(engine.state.said).join("\n");
    engine.restore(before);
    if (text !== "") return [{ text, passed: passed ?? -1 }];
    return passed === -1 && wish.items.flat().length > 0 ? [{ text: notAChoice(wish.action), passed: -2 }] : [];
  });
  return refusals.sort((a, b) => b.passed - a.passed)[0]?.text;
}
