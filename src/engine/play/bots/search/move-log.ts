/**
 * The moves of the future that is being played, each as a key under which MAST and RAVE pool what they learn of it.
 * A key may count repeats, as the same words often mean another move the next time: the third `drop 4` of a future
 * always fills the same square, and the fourth fills another.
 */
import type { Value } from "../../../model/types.js";
import { renumbered } from "../../copy-numbers.js";
import type { Engine } from "../../engine.js";

const KEY_BITS = 14;
export const KEYS = 1 << KEY_BITS;

const mixed = (hash: number, word: number): number => Math.imul(hash ^ (hash >>> 15) ^ word, 0x9e3779b1);
const keyFrom = (hash: number): number => hash >>> (32 - KEY_BITS);

function withValue(hash: number, value: Value): number {
  if (typeof value === "object") return value.reduce(withValue, mixed(hash, value.length));
  return mixed(hash, typeof value === "string" ? value.length : Number(value));
}

export class MoveLog {
  readonly keys: number[] = [];
  /** By key: 1 if the move has been made. */
  readonly isMade = new Uint8Array(KEYS);
  /** How often any seat has said the same words, by their hash. */
  private readonly repeats = new Int32Array(KEYS);
  private readonly repeated: number[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly countsRepeats: boolean,
  ) {}

  /** The key of the engine's selected move. */
  key(): number {
    return this.keyOf(this.words());
  }

  /** Adds the engine's selected move. */
  note(): void {
    const words = this.words();
    const key = this.keyOf(words);
    this.keys.push(key);
    this.isMade[key] = 1;
    if (this.countsRepeats && this.repeats[keyFrom(words)]++ === 0) this.repeated.push(keyFrom(words));
  }

  clear(): void {
    const { keys, repeated } = this;
    while (keys.length > 0) this.isMade[keys.pop() as number] = 0;
    while (repeated.length > 0) this.repeats[repeated.pop() as number] = 0;
  }

  private keyOf(words: number): number {
    return keyFrom(mixed(words, (this.repeats[keyFrom(words)] << 8) + this.engine.turn));
  }

  private words(): number {
    const { functions, legal, game } = this.engine;
    const { action, index, actions } = legal;
    const { takes } = actions[action];
    const { args } = functions.actions[action];
    let hash = mixed(1, action + 2);
    for (let i = 0; i < takes.length; i++) {
      const value = args[index * takes.length + i];
      hash = withValue(hash, game.hidesCopyNumbers ? renumbered(game, value, takes[i].type) : value);
    }
    return hash;
  }
}
