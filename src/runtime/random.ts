/**
 * The seeded generator: Neves and Araujo's Tyche-i, with the constants and the seeding of seedrandom's `tychei`, which
 * a test holds it to. That library keeps its state in a closure, where it is slow to copy, compare and reset.
 */

/** Rounds after the seed's last character, so that neighbouring seeds give unrelated streams. */
const WARM_UP = 20;

export class Random {
  /** The whole state. */
  readonly words = new Int32Array(4);

  seed(seed: string): this {
    const { words } = this;
    this.start(0);
    for (let i = 0; i < seed.length; i++) {
      words[1] ^= seed.charCodeAt(i);
      this.advance(1);
    }
    this.advance(WARM_UP);
    return this;
  }

  /** Like `seed`, by a whole number of 32 bits, and with no text to make. */
  seedWith(number: number): void {
    this.start(number);
    this.advance(WARM_UP);
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    return (this.advance(1) >>> 0) / 2 ** 32;
  }

  /** From 0 up to, but not including, `count`. */
  below(count: number): number {
    return Math.floor(this.next() * count);
  }

  private start(number: number): void {
    const { words } = this;
    words[0] = 0;
    words[1] = number;
    words[2] = 0x9e3779b9;
    words[3] = 0x517cc1b7;
  }

  private advance(rounds: number): number {
    const { words } = this;
    let a = words[0];
    let b = words[1];
    let c = words[2];
    let d = words[3];
    for (let left = rounds; left > 0; left--) {
      b = ((b << 25) | (b >>> 7)) ^ c;
      c = (c - d) | 0;
      d = ((d << 24) | (d >>> 8)) ^ a;
      a = (a - b) | 0;
      b = ((b << 20) | (b >>> 12)) ^ c;
      c = (c - d) | 0;
      // Tyche-i rotates d here. `tychei` takes the low half from c, and every released seed depends on that.
      d = ((d << 16) | (c >>> 16)) ^ a;
      a = (a - b) | 0;
    }
    words[0] = a;
    words[1] = b;
    words[2] = c;
    words[3] = d;
    return a;
  }
}
