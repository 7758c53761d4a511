/** A machine's state as a few bytes, and back. Equal states give equal bytes. */
import { type Machine, NO_ENDING } from "../../engine/machine.js";
import type { Type, Value } from "../../formula/types.js";

interface Codec {
  pack(value: Value): void;
  unpack(): Value;
}

/** A small whole number is one byte. A larger one is MEDIUM and three bytes, and any other is WIDE and eight. */
const WIDE = 255;
const MEDIUM = 254;
const MEDIUM_OFFSET = 1 << 23;

export class Packer {
  /** The state packed last, in its first `length` bytes. */
  bytes = new Uint8Array(256);
  length = 0;
  /** About how many bytes are held for texts, which a state names by number. */
  textSize = 0;
  private source: Uint8Array = this.bytes;
  private offset = 0;
  private readonly float = new Float64Array(1);
  private readonly floatBytes = new Uint8Array(this.float.buffer);
  private readonly texts: string[] = [];
  private readonly textIds = new Map<string, number>();
  private readonly slots: readonly number[];
  /** Nothing for a number or a bool, which are the commonest by far. */
  private readonly codecs: ReadonlyArray<Codec | undefined>;
  private readonly isBool: readonly boolean[];

  /** The generator's state is part of the game's, if the game draws. */
  constructor(
    private readonly machine: Machine,
    private readonly draws: boolean,
  ) {
    const { state } = machine.program.rules;
    this.slots = state.map(({ slot }) => slot);
    this.isBool = state.map(({ type }) => type.is === "bool");
    this.codecs = state.map(({ type }) => (type.is === "list" || type.is === "text" ? this.codecOf(type) : undefined));
  }

  pack(): void {
    const { machine, slots, codecs } = this;
    this.length = 0;
    this.write(machine.ending - NO_ENDING);
    for (let i = 0; i < slots.length; i++) {
      const value = machine.slots[slots[i]] as Value;
      const codec = codecs[i];
      if (codec !== undefined) codec.pack(value);
      else this.write(typeof value === "number" ? value : value ? 1 : 0);
    }
    if (!this.draws) return;
    const { a, b, c, d } = machine.dice.seeded().state();
    for (const word of [a, b, c, d]) this.write(word);
  }

  unpack(source: Uint8Array, offset: number): void {
    const { machine, slots, codecs, isBool } = this;
    this.source = source;
    this.offset = offset;
    machine.ending = this.read() + NO_ENDING;
    for (let i = 0; i < slots.length; i++) {
      const codec = codecs[i];
      machine.slots[slots[i]] = codec !== undefined ? codec.unpack() : isBool[i] ? this.read() === 1 : this.read();
    }
    if (this.draws) machine.dice.restore({ a: this.read(), b: this.read(), c: this.read(), d: this.read() });
  }

  private codecOf(type: Type): Codec {
    if (type.is === "list") {
      const item = this.codecOf(type.of);
      return {
        pack: (value) => {
          const items = value as Value[];
          this.write(items.length);
          for (let i = 0; i < items.length; i++) item.pack(items[i]);
        },
        unpack: () => {
          const items: Value[] = [];
          for (let left = this.read(); left > 0; left--) items.push(item.unpack());
          return items;
        },
      };
    }
    if (type.is === "text")
      return { pack: (value) => this.write(this.idOf(value as string)), unpack: () => this.texts[this.read()] };
    return {
      pack: (value) => this.write(Number(value)),
      unpack: () => (type.is === "bool" ? this.read() === 1 : this.read()),
    };
  }

  private idOf(text: string): number {
    let id = this.textIds.get(text);
    if (id === undefined) {
      id = this.texts.push(text) - 1;
      this.textIds.set(text, id);
      this.textSize += text.length + 100;
    }
    return id;
  }

  private write(value: number): void {
    if (this.length + 9 > this.bytes.length) this.bytes = grown(this.bytes, 2 * this.bytes.length);
    const { bytes } = this;
    const whole = value | 0;
    if (whole === value && whole >= 0 && whole < MEDIUM) bytes[this.length++] = whole;
    else if (whole === value && whole >= -MEDIUM_OFFSET && whole < MEDIUM_OFFSET) {
      const shifted = whole + MEDIUM_OFFSET;
      bytes[this.length++] = MEDIUM;
      bytes[this.length++] = shifted;
      bytes[this.length++] = shifted >> 8;
      bytes[this.length++] = shifted >> 16;
    } else {
      this.float[0] = value;
      bytes[this.length++] = WIDE;
      for (let i = 0; i < 8; i++) bytes[this.length++] = this.floatBytes[i];
    }
  }

  private read(): number {
    const { source } = this;
    const first = source[this.offset++];
    if (first < MEDIUM) return first;
    if (first === MEDIUM) {
      this.offset += 3;
      return (
        (source[this.offset - 3] | (source[this.offset - 2] << 8) | (source[this.offset - 1] << 16)) - MEDIUM_OFFSET
      );
    }
    for (let i = 0; i < 8; i++) this.floatBytes[i] = source[this.offset++];
    return this.float[0];
  }
}

/** A longer copy. */
export function grown<T extends Uint8Array<ArrayBuffer> | Uint32Array<ArrayBuffer>>(array: T, length: number): T {
  const longer = new (array.constructor as new (length: number) => T)(length);
  longer.set(array);
  return longer;
}
