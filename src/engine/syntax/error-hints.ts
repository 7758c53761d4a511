/**
 * The errors for a formula that cannot be parsed. Most come from the syntax of other languages, or from a word
 * processor.
 */
import { quoteIt } from "../problems/advice.js";
import {
  type Rewrite,
  rewrite,
  type SourceText,
  type Span,
  spanText,
  whole,
  withComment,
} from "../problems/source-text.js";
import { escapeCharacter, quote } from "../problems/words.js";
import { reject } from "./syntax.js";

const ODD_SPACE = /[\u00a0\u2000-\u200d\u202f\u2060\u3000\ufeff]/g;
const LOOKALIKES: Readonly<Record<string, string>> = {
  "–": "-",
  "—": "-",
  "−": "-",
  "×": "*",
  "÷": "/",
  "≤": "<=",
  "≥": ">=",
  "≠": "!=",
};

export function rejectCharacter(written: SourceText, start: number): never {
  const character = String.fromCodePoint(written.text.codePointAt(start) ?? 0);
  const at = { written, start, end: start + character.length };
  if (/[‘’“”„`´]/.test(character)) {
    const straight = written.text.replace(/[‘’“”„`´]/g, "'");
    const hint = rewrite(whole(written), straight, "Use straight quotes:");
    reject("formula-syntax", at, `${character} is a curly quote, which a formula cannot read`, hint);
  }
  if (character.search(ODD_SPACE) === 0) {
    const hint = rewrite(whole(written), written.text.replace(ODD_SPACE, " "), "Type ordinary spaces:");
    reject("formula-syntax", at, `this is a no-break or invisible space (${escapeCharacter(character)})`, hint);
  }
  const plain = LOOKALIKES[character];
  reject("formula-syntax", at, `${quote(character)} has no meaning in a formula`, plain && rewrite(at, plain));
}

/** Other languages' operators, and how a formula writes each. */
const SPELLINGS = new Map([
  ["&&", "and"],
  ["&", "and"],
  ["AND", "and"],
  ["||", "or"],
  ["|", "or"],
  ["OR", "or"],
  ["!", "not"],
  ["===", "=="],
  ["!==", "!="],
  ["<>", "!="],
  ["=>", ">="],
  ["=<", "<="],
  ["mod", "%"],
]);

const NO_POWERS = "Formulas have no powers. Multiply instead: x * x.";
const ADVICE = new Map([
  ["**", NO_POWERS],
  ["^", NO_POWERS],
  [";", "Write each effect as an item of its own in the list."],
  ["/=", "Write x //= y for whole numbers, or x = x / y."],
  ["%=", "Write x = x % y."],
  ["{", "Braces belong in messages and f'...' texts. In a formula, write the name alone."],
  ["for", "Put a comprehension in brackets: [x for x in list]."],
]);

const AFTER_WORD = new Map<string | undefined, string>([
  ["del", "To take an item out of a list, write L.pop(index)."],
  ["while", "A loop is an item with two keys: 'while: TEST', and 'do' lined up under it."],
  ["later", "Put a colon after it: 'later: routine(arguments)'."],
  ["lambda", "Formulas have no lambda. In sorted and best, 'it' is the item: sorted(L, it.x)."],
]);

/** Replaces other languages' operators, so `a && !b` becomes `a and not b`. Quoted text is left alone. */
export function respell(text: string): string {
  return text
    .replace(/'[^']*'|"[^"]*"|\s*(&&?|\|\|?|[=!]==|<>|=[<>]|!(?!=)|\b(?:AND|OR|mod)\b)\s*/g, (all, symbol) =>
      symbol ? `${symbol === "!" ? /^\s*/.exec(all)?.[0] : " "}${SPELLINGS.get(symbol)} ` : all,
    )
    .replace(/\b(and|or)not\b/g, "$1 not");
}

export const NO_QUESTION_MARK = "formulas write 'A if TEST else B', not 'TEST ? A : B'";

/** Rewrites `a ? b : c` as `b if a else c`. It gives undefined for a text of another form. */
export function withoutQuestionMark(text: string): string | undefined {
  const parts = /^(.*?[^=!<>]=(?!=) *)?([^?]+?) *\? *([^?:]+?) *: *([^?:]+)$/.exec(text);
  return parts ? respell(`${parts[1] ?? ""}${parts[3]} if ${parts[2]} else ${parts[4]}`) : undefined;
}

/** Throws if YAML cut the formula at " #", because that is the cause of whatever the parser then missed. */
export function rejectIfCut(written: SourceText): void {
  const cut = withComment(written);
  if (cut && /['"]/.test(cut.comment)) {
    reject("needs-quotes", whole(written), "YAML ends this formula at ' #', which starts a comment", quoteIt(cut));
  }
}

/** Throws for `f(hp=10)`, which is far more likely a Python keyword argument than a comparison. */
export function rejectNamedArgument(name: Span, equals: Span): never {
  const at = { ...name, end: equals.end };
  const hint =
    spanText(name) === "reverse"
      ? "For the highest first, write reversed(sorted(L)), or sorted(L, -it.x)."
      : rewrite(at, "", "Give the values in order:");
  return reject("formula-syntax", equals, "an argument cannot be given by its name", hint);
}

/** Throws for dice with no quotes. The parser has read the `2` of `2d6`, and stands at the `d6`. */
function rejectIfDice({ written, start }: Span): void {
  const count = /(?<![\w.])\d+$/.exec(written.text.slice(0, start))?.[0];
  const die = /^d\d+\b/i.exec(written.text.slice(start))?.[0];
  if (!count || !die) return;
  const before = written.text.slice(0, start - count.length);
  // The `+1` of `2d6+1` goes inside the quotes too, unless an operator beside it would then work differently.
  const sum =
    /(^|[=(,])\s*$/.test(before) && /^d\d+(\s*[-+]\s*\d*d?\d+)*(?=\s*($|[),]))/i.exec(written.text.slice(start))?.[0];
  const at = { written, start: before.length, end: start + (sum || die).length };
  const dice = `'${spanText(at)}'`;
  const hint = rewrite(at, /\broll\(\s*$/.test(before) ? dice : `roll(${dice})`);
  reject("formula-syntax", at, `dice go in quotes, and roll(${dice}) throws them`, hint);
}

/** Throws for a token that stands where `wanted` should, with the best hint for that token. */
export function rejectToken(at: Span & { readonly text: string }, wanted: string): never {
  const { text, written } = at;
  rejectIfDice(at);
  if (text === "{" && /^\{\s*(\}|['"]?[\p{L}\d_ ]+['"]?\s*:)/u.test(written.text.slice(at.start))) {
    reject(
      "formula-syntax",
      at,
      "a formula has no { } for a map",
      "Write a map in quotes, as in stock = 'wood 2, ore 1', or change one entry, as in stock['wood'] = 2.",
    );
  }
  const spelling = SPELLINGS.get(text);
  if (spelling) {
    const message = `formulas write '${spelling}', not '${text}'`;
    reject("formula-syntax", at, message, rewrite(whole(written), respell(written.text)));
  }
  if (text === "=") reject("formula-syntax", at, "'=' changes a value; to compare, write '=='", rewrite(at, "=="));
  if (text === "?") {
    const fixed = withoutQuestionMark(written.text);
    reject("formula-syntax", at, NO_QUESTION_MARK, fixed && rewrite(whole(written), fixed));
  }
  const step = /^\s*([\w.]+)\s*(\+\+|--)\s*$/.exec(written.text);
  if (step) {
    const hint = rewrite(whole(written), `${step[1]} ${step[2][0]}= 1`);
    reject("formula-syntax", whole(written), `formulas have no '${step[2]}'`, hint);
  }
  if (text === "") reject("formula-syntax", at, `the formula ends where ${wanted} should come`);
  const previous = /\b(del|while|later|lambda) +$/.exec(written.text.slice(0, at.start))?.[1];
  const hint = AFTER_WORD.get(previous) ?? ADVICE.get(text) ?? textAdvice(written);
  reject("formula-syntax", at, `${quote(text)} cannot come here: ${wanted} should`, hint);
}

/** The hint for a text that has lost its quotes. YAML takes off one pair, so `value: 'a b'` is the formula `a b`. */
export function textAdvice(written: SourceText): Rewrite | undefined {
  if (!/^[\w .,]+$/.test(written.text) || (written.style !== "single" && written.style !== "double")) return undefined;
  const advice = "YAML takes off the outer quotes. If you mean a text, it needs quotes of its own:";
  return rewrite(whole(written), `'${written.text}'`, advice);
}
