/** Values as text: `str`, f-strings and messages. */
import type { Span } from "../problems/written.js";
import { type Format, reject, type SyntaxOf } from "../syntax/syntax.js";
import type { Checker } from "./check.js";
import { type Code, type Run, read } from "./code.js";
import { checkLength, type Frame } from "./frame.js";
import { showValue } from "./literals.js";
import { operation, type Term } from "./term.js";
import { aType, isNumeric, TEXT, type Type, type Value } from "./types.js";

/** Words, or a checked formula to insert between them. */
export type Piece = string | { readonly term: Term; readonly format?: Format };

export function checkPieces(checker: Checker, { pieces }: SyntaxOf<"template">): Piece[] {
  return pieces.map((piece) => {
    if (typeof piece === "string") return piece;
    const term = checker.check(piece.value);
    if (piece.format?.decimals !== undefined && !isNumeric(term.type)) {
      reject("wrong-type", term.at, `only a number has decimals, and this is ${aType(term.type)}`);
    }
    return { term, format: piece.format };
  });
}

export function insertsOf(pieces: readonly Piece[]): Term[] {
  return pieces.flatMap((piece) => (typeof piece === "string" ? [] : [piece.term]));
}

/** In characters, where a string's `length` counts an emoji twice. */
export function textLength(text: string): number {
  return /[\udc00-\udfff]/.test(text) ? [...text].length : text.length;
}

/** As Python's `.Nf`: an exact half goes to the even digit, where `toFixed` sends it up. */
function fixed(value: number, decimals: number): string {
  if (Math.abs(value) >= 1e21) return BigInt(value) + (0).toFixed(decimals).slice(1);
  const exact = value.toFixed(100);
  const cut = exact.length - 100 + decimals;
  const down = exact.slice(0, cut).replace(/\.$/, "");
  return /^50*$/.test(exact.slice(cut)) && /[02468]$/.test(down) ? down : value.toFixed(decimals);
}

function show(frame: Frame, value: Value, type: Type, at: Span): string {
  if (type.is !== "list") return showValue(value, type);
  const items = value as Value[];
  frame.spend(items.length, at);
  let text = "";
  items.forEach((item, i) => {
    text += (i > 0 ? ", " : "") + show(frame, item, type.of, at);
    checkLength(text.length, "text", at);
  });
  return text;
}

function compilePiece({ type, at }: Term, code: Code, format: Format | undefined): Run<string> {
  if (!format) return (frame) => show(frame, read(frame, code), type, at);
  const { width, decimals, align = isNumeric(type) ? ">" : "<" } = format;
  return (frame) => {
    const text = decimals === undefined ? show(frame, read(frame, code), type, at) : fixed(read(frame, code), decimals);
    const room = Math.max(0, width - textLength(text));
    const before = align === ">" ? room : align === "^" ? room >> 1 : 0;
    return " ".repeat(before) + text + " ".repeat(room - before);
  };
}

/** `codes` are those of `insertsOf(pieces)`. */
export function compilePieces(pieces: readonly Piece[], codes: readonly Code[], at: Span): Run<string> {
  let next = 0;
  const runs = pieces.map((piece) =>
    typeof piece === "string" ? () => piece : compilePiece(piece.term, codes[next++], piece.format),
  );
  return (frame) => {
    let text = "";
    for (const run of runs) {
      text += run(frame);
      checkLength(text.length, "text", at);
    }
    return text;
  };
}

export function template(pieces: readonly Piece[], at: Span): Term {
  return operation(TEXT, at, insertsOf(pieces), (...codes) => {
    const build = compilePieces(pieces, codes, at);
    return (frame) => {
      const text = build(frame);
      frame.scan(text.length, at);
      return text;
    };
  });
}
