/**
 * JavaScript source, as a type of its own. It is made only from the compiler's templates and from numbers, so no text
 * from a game can become code. A string in a template is a type error, and also throws at run time.
 */

export type Fragment = Code | number | boolean | readonly Code[];

class Code {
  readonly #source: string;

  constructor(source: string) {
    this.#source = source;
  }

  toString(): string {
    return this.#source;
  }
}

export type { Code };

function sourceOf(fragment: Fragment): string {
  if (fragment instanceof Code || typeof fragment === "boolean") return String(fragment);
  if (typeof fragment === "number") return fragment < 0 ? `(${fragment})` : String(fragment);
  if (Array.isArray(fragment)) return fragment.map(sourceOf).join("\n");
  throw new TypeError("only code and numbers can become code");
}

/** Makes code from a template. An array of code in the template is written one item to a line. */
export function js(words: TemplateStringsArray, ...fragments: readonly Fragment[]): Code {
  let source = words[0];
  for (let i = 0; i < fragments.length; i++) source += sourceOf(fragments[i]) + words[i + 1];
  return new Code(source);
}

export const NO_CODE: Code = js``;

export function joinCode(fragments: readonly Fragment[], separator: Code = js`, `): Code {
  return new Code(fragments.map(sourceOf).join(String(separator)));
}

/** Turns source code into a function. This is the only place that does so. */
export function makeFunction(parameters: readonly Code[], body: Code): (...args: unknown[]) => unknown {
  return new Function(...parameters.map(String), `"use strict";\n${body}`) as (...args: unknown[]) => unknown;
}
