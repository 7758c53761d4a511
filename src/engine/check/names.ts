/** Checks that names are well formed, are not reserved, and do not clash. */

import { retyping } from "../problems/advice.js";
import type { Problems } from "../problems/problems.js";
import type { SourceText } from "../problems/source-text.js";
import { quote, withArticle } from "../problems/words.js";
import { isName, KEYWORDS } from "../syntax/tokens.js";

/** Checks a name that formulas will use, and tells whether it is valid. */
export function checkName(problems: Problems, key: SourceText, reserved: readonly string[] = []): boolean {
  if (isName(key.text)) return checkFree(problems, key, [...KEYWORDS, "self", "it", ...reserved]);
  const mended = key.text.trim().replace(/[^\p{L}\p{M}\p{N}_]+/gu, "_");
  const rule = "Use letters, digits and _, and start with a letter";
  const hint = isName(mended) ? retyping(key, mended, `${rule}: ${mended}.`) : `${rule}.`;
  problems.error("bad-name", key, `${quote(key.text)} cannot be a name here, as a formula could not read it`, hint);
  problems.suppressMissing(mended);
  return false;
}

/** Checks a name that no formula uses, such as an outcome's. */
export function checkLabel(problems: Problems, key: SourceText, reserved: readonly string[] = []): void {
  if (/^[^.\p{Cc}]+$/u.test(key.text)) checkFree(problems, key, reserved);
  else
    problems.error("bad-name", key, `${quote(key.text)} cannot be a name`, "Write it on one line, with no full stop.");
}

function checkFree(problems: Problems, key: SourceText, reserved: readonly string[]): boolean {
  if (!reserved.includes(key.text)) return true;
  problems.error("bad-name", key, `${quote(key.text)} is a reserved word`, "Choose another name.");
  return false;
}

/** Reports each name that two entries share, and gives those names. */
export function checkUnique(
  problems: Problems,
  groups: Readonly<Record<string, readonly SourceText[]>>,
  spell: (name: string) => string = String,
): Set<string> {
  const seen = new Map<string, { at: SourceText; message: string; what: string }>();
  const clashes = new Set<string>();
  for (const [what, keys] of Object.entries(groups)) {
    for (const at of keys) {
      const note = { at, what, message: `${quote(at.text)} is ${withArticle(what)} here` };
      const other = seen.get(spell(at.text));
      if (!other) {
        seen.set(spell(at.text), note);
        continue;
      }
      const both = other.what === what ? `two ${what}s` : `both ${withArticle(other.what)} and ${withArticle(what)}`;
      const message = `${quote(at.text)} names ${both}`;
      problems.addAmong({ code: "duplicate", message, hint: "Rename one of them." }, [other, note]);
      problems.suppressMissing(at.text);
      clashes.add(at.text);
    }
  }
  return clashes;
}
