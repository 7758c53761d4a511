/**
 * The key of an observation is a hash of all that a seat has seen, in order: the opening's lines and the state, and then
 * for each move its command, its lines and the state. Each function here adds one of those to a key. The hash has 53
 * bits, so among a million keys, the chance that any two are equal by accident is under 1 in 10,000.
 */
import type { Said } from "../runtime/machine.js";
import { unlessRuleFails } from "../runtime/rule-error.js";
import { textForSeat, withRows } from "./copy-numbers.js";
import type { Engine } from "./engine.js";
import { linesHeard } from "./lines.js";
import { ObservedState } from "./observed-state.js";

export const NOTHING_SEEN = 0;

export function keyWith(key: number, text: string): number {
  let low = key ^ 0x3c6ef372;
  let high = (key / 2 ** 32) ^ 0x510e527f;
  // The turns past the text's end spread its last characters over all the bits.
  for (let i = 0; i < text.length + 3; i++) {
    low = Math.imul(low ^ (i < text.length ? text.charCodeAt(i) : -1), 0x85ebca6b);
    high = Math.imul(high ^ (high >>> 15), 0xc2b2ae35) + low;
    low ^= (low >>> 13) ^ high;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

export function keyWithCommand(key: number, command: string): number {
  return keyWith(key, `command ${command}`);
}

export function keyWithLines(key: number, { game }: Engine, said: readonly Said[], seat: number | undefined): number {
  const lines = linesHeard(said, seat).map((line) => (seat === undefined ? line : textForSeat(game, line)));
  return lines.reduce((before, line) => keyWith(before, `line ${line}`), key);
}

export function keyWithState(key: number, engine: Engine, seat: number | undefined): number {
  const { game, legal, turn, program } = engine;
  const withState = keyWith(key, new ObservedState(engine, seat).key);
  if (!game.hidesCopyNumbers || seat !== turn || program.unlistable) return withState;
  // The state's key does not say whether two Imps are one and the same, but the seat's legal moves may.
  const moves = unlessRuleFails(() => legal.all())?.map((move) => [move.command.name, withRows(game, move).args]);
  return keyWith(withState, `moves ${JSON.stringify(moves)}`);
}
