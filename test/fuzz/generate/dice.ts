import { Random } from "../../../src/engine/runtime/random.js";

/** Every choice that goes into one generated game, from one seed. */
export class Dice {
  #random;
  #names = 0;

  constructor(seed) {
    this.#random = new Random().seed(seed);
  }

  int(min, max) {
    return min + this.#random.below(max - min + 1);
  }

  chance(p) {
    return this.#random.next() < p;
  }

  pick(items) {
    return items[this.#random.below(items.length)];
  }

  /** Between `min` and `max` results of `make`. */
  some(min, max, make) {
    return Array.from({ length: this.int(min, max) }, (_, i) => make(i));
  }

  /** A map of such results, each under a new name. */
  named(prefix, min, max, make) {
    const names = this.some(min, max, () => this.name(prefix));
    return Object.fromEntries(names.map((name) => [name, make(name)]));
  }

  /** What `make` gives, or nothing, which leaves a key out of the YAML. */
  maybe(p, make) {
    return this.chance(p) ? make() : undefined;
  }

  /** The result of one of the `[weight, make]` pairs. One that gives nothing does not apply, and another is tried. */
  weighted(options) {
    const total = options.reduce((sum, [weight]) => sum + weight, 0);
    for (;;) {
      let left = this.#random.next() * total;
      const [, make] = options.find(([weight]) => {
        left -= weight;
        return left < 0;
      });
      const result = make();
      if (result !== undefined) return result;
    }
  }

  /** A name that the game does not have yet. */
  name(prefix) {
    return `${prefix}${this.#names++}`;
  }
}
