/** Reports valid YAML that does not say what its author meant. */
import { followedBy, quoteIt } from "../../problems/advice.js";
import { type Place, textAt } from "../../problems/place.js";
import type { Diagnostic } from "../../problems/problems.js";
import { withComment } from "../../problems/source-text.js";
import { quote } from "../../problems/words.js";
import type { Node, Path, Scalar } from "../nodes.js";
import { offerLine } from "./parse.js";

const DATA_KEYS = /^(data|state|default|enums|overrides)$/;
/** Matches the paths at which a scenario has a command or a name. The steps of a path are joined by dots. */
const SCENARIO_WORDS = /^(steps\.\d+(\.(command|as))?|(steps\.\d+\.)?rolls(\.\d+)+|winner|seat|seed)$/;
const PROSE_KEYS = /^(say|help|about|ask|title)$/;
/** Matches the paths of the other messages, whose keys could be any name elsewhere. The steps are joined by line breaks. */
const OTHER_MESSAGES = /^(given\n)?(messages\n\w+|layout\n.*\n(text|click|face\n(text|corner|icon)))$/;

/**
 * Reports a text that YAML cuts at a #: `say: Round #3` says "Round". With a space after the #, it is taken for a real
 * comment.
 */
export function cutAtHash(value: Scalar, path: Path): Diagnostic | undefined {
  const cut = withComment(value);
  if (!cut) return undefined;
  const isData = path.some((key) => DATA_KEYS.test(key));
  const isProse = PROSE_KEYS.test(path.at(-1) ?? "") || OTHER_MESSAGES.test(path.join("\n"));
  // `buy Drone #7` and `buy Drone #B` are cut. `roll #first try` is taken for a comment.
  const isCutStep =
    SCENARIO_WORDS.test(path.join(".")) &&
    /\p{L}/u.test(value.text) &&
    (/^#\d/.test(cut.comment) || (/ /.test(value.text) && /^#[^\s#]+$/.test(cut.comment)));
  const suspect = isProse
    ? /^#[^\s#]|^# *\d+\W*$|^# *\{/.test(cut.comment)
    : isData && /^#\d/.test(cut.comment) && /\p{L}/u.test(value.text) && !/^(true|false)$/i.test(value.text);
  if (!suspect && !isCutStep) return undefined;
  const at = { ...cut, start: cut.end - cut.comment.length };
  const hint = followedBy(quoteIt(cut), "\nIf it is a comment, put a space after the #.");
  return { code: "needs-quotes", at, message: `YAML takes ${quote(cut.comment)} for a comment, and cuts it off`, hint };
}

/** Reports a key or a list item with nothing after it. */
export function blankValue(key: Scalar | undefined, at: Place): Diagnostic {
  const rest = /^:? *(#\S.*)/.exec(at.source.text.slice(at.end, at.end + 400));
  if (rest) {
    const text = { ...at, start: at.end + rest[0].length - rest[1].length, end: at.end + rest[0].length };
    const message = "YAML takes a text that starts with # for a comment";
    return { code: "needs-quotes", at: text, message, hint: quoteIt(text) };
  }
  if (!key) return { code: "blank-value", at, message: "this item is blank", hint: "Fill it in, or delete the line." };
  const hint = "Fill it in, indenting what belongs to it, or delete the line. In a mod, null removes an entry.";
  return { code: "blank-value", at, message: `${quote(key.text)} has nothing after it`, hint };
}

/**
 * Reports a value that a comma ends early, as in `{ say: Hi, all }`. `whole` is all that the author meant as the value.
 */
export function cutAtComma(whole: Place, rest: Place): Diagnostic {
  const text = textAt(whole);
  const message = `the comma before ${quote(textAt(rest))} ends the value, as it stands inside { } or [ ]`;
  const hint = /^[\d,]+$/.test(text)
    ? offerLine(whole, text.replaceAll(",", ""), "Write numbers with no separators:")
    : quoteIt(whole, "If it is all one value, put it in quotes:");
  return { code: "needs-quotes", at: rest, message, hint };
}

/** Reports `do: [hit(a, b)]`, which YAML reads as the two items `hit(a` and `b)`. */
export function splitCall(items: readonly Node[]): Diagnostic | undefined {
  let open = 0;
  let first = 0;
  for (const [i, item] of items.entries()) {
    if (item.is !== "scalar" || item.style !== "plain") continue;
    const before = open;
    const bare = item.text.replace(/'[^']*'|"[^"]*"/g, "");
    open += bare.split("(").length - bare.split(")").length;
    if (before === 0) first = i;
    else if (open === 0) return cutAtComma({ ...items[first], end: item.end }, items[first + 1]);
  }
  return undefined;
}

/** Reports `{ size:300 }`, which YAML reads as one key with no value. */
export function missingSpace(key: Scalar): Diagnostic | undefined {
  if (!/^\w+:[^\s<>^.]/.test(key.text)) return undefined;
  const hint = offerLine(key, key.text.replace(":", ": "));
  return { code: "yaml-syntax", at: key, message: "a colon needs a space after it", hint };
}
