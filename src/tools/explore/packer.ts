/** Serializes a game's state to a few bytes, and back. Equal states give equal bytes, which a `StateSet` needs. */
import type { Value } from "../../engine/model/types.js";
import type { Engine } from "../../engine/play/engine.js";
import { grown } from "../../engine/runtime/columns.js";
import { NO_ENDING, NO_SEATS } from "../../engine/runtime/machine.js";

/** A whole number below this is one byte. Any other value starts with one of the bytes that follow. */
const SMALL = 249;
const FALSE = 249;
const TRUE = 250;
/** This byte is followed by the text's index in `texts`. */
const TEXT = 251;
/** This byte is followed by the list's length and its items. */
const LIST = 252;
/** These are followed by a number in two bytes, in four, or in the eight of a float. */
const SHORT = 253;
const INT = 254;
const WIDE = 255;

const LONGEST_NUMBER = 9;

export class Packer {
  /** The first `length` of these bytes hold the state that was packed last. */
  bytes = new Uint8Array(256);
  length = 0;
  /** The approximate number of bytes that `texts` takes. */
  size = 0;
  private source: Uint8Array = this.bytes;
  private offset = 0;
  private readonly float = new Float64Array(1);
  private readonly floatBytes = new Uint8Array(this.float.buffer);
  private readonly texts: string[] = [];
  private readonly textIds = new Map<string, number>();

  /** With `withRandom`, the state of the random number generator is packed too. */
  constructor(
    private readonly engine: Engine,
    private readonly withRandom: boolean,
  ) {}

  pack(): void {
    const { numbers, objects, ending, winner, winningSeats, random } = this.engine.state;
    this.length = 0;
    this.writeNumber(ending - NO_ENDING);
    if (ending !== NO_ENDING) this.write(winner ?? false);
    if (winner !== null) this.write([...winningSeats]);
    for (let i = 0; i < numbers.length; i++) this.writeNumber(numbers[i]);
    for (let i = 0; i < objects.length; i++) this.write(objects[i]);
    if (this.withRandom) for (const word of Object.values(random.state)) this.writeNumber(word);
  }

  unpack(source: Uint8Array, offset: number): void {
    const { state } = this.engine;
    const { numbers, objects, random } = state;
    this.source = source;
    this.offset = offset;
    state.ending = this.readNumber() + NO_ENDING;
    const winner = state.ending !== NO_ENDING && this.read();
    state.winner = typeof winner === "string" ? winner : null;
    state.winningSeats = state.winner === null ? NO_SEATS : (this.read() as number[]);
    for (let i = 0; i < numbers.length; i++) numbers[i] = this.readNumber();
    for (let i = 0; i < objects.length; i++) objects[i] = this.read();
    if (this.withRandom)
      random.state = { a: this.readNumber(), b: this.readNumber(), c: this.readNumber(), d: this.readNumber() };
  }

  /** After `pack`, a caller can append a value of its own with this, and get it back with `read` after `unpack`. */
  write(value: Value): void {
    if (typeof value === "number") this.writeNumber(value);
    else if (typeof value === "boolean") this.writeByte(value ? TRUE : FALSE);
    else if (typeof value === "string") {
      this.writeByte(TEXT);
      this.writeNumber(this.idOf(value));
    } else {
      this.writeByte(LIST);
      this.writeNumber(value.length);
      for (let i = 0; i < value.length; i++) this.write(value[i]);
    }
  }

  read(): Value {
    const first = this.source[this.offset];
    if (first < SMALL || first > LIST) return this.readNumber();
    this.offset++;
    if (first === TEXT) return this.texts[this.readNumber()];
    if (first !== LIST) return first === TRUE;
    const items: Value[] = [];
    for (let left = this.readNumber(); left > 0; left--) items.push(this.read());
    return items;
  }

  private idOf(text: string): number {
    let id = this.textIds.get(text);
    if (id === undefined) {
      id = this.texts.push(text) - 1;
      this.textIds.set(text, id);
      this.size += text.length + 100;
    }
    return id;
  }

  /** It also makes room for a number of any size after the byte. */
  private writeByte(byte: number): void {
    if (this.length + LONGEST_NUMBER > this.bytes.length) this.bytes = grown(this.bytes, 2 * this.bytes.length);
    this.bytes[this.length++] = byte;
  }

  private writeNumber(value: number): void {
    const whole = value | 0;
    if (whole === value && whole >= 0 && whole < SMALL) this.writeByte(whole);
    else if (whole === value) {
      const isShort = (whole << 16) >> 16 === whole;
      this.writeByte(isShort ? SHORT : INT);
      for (let shift = 0; shift < (isShort ? 16 : 32); shift += 8) this.bytes[this.length++] = whole >> shift;
    } else {
      this.float[0] = value;
      this.writeByte(WIDE);
      for (let i = 0; i < 8; i++) this.bytes[this.length++] = this.floatBytes[i];
    }
  }

  private readNumber(): number {
    const { source } = this;
    const first = source[this.offset++];
    if (first < SMALL) return first;
    if (first === WIDE) {
      for (let i = 0; i < 8; i++) this.floatBytes[i] = source[this.offset++];
      return this.float[0];
    }
    const low = source[this.offset++] | (source[this.offset++] << 8);
    return first === SHORT ? (low << 16) >> 16 : low | (source[this.offset++] << 16) | (source[this.offset++] << 24);
  }
}
