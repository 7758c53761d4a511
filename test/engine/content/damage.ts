/** Ways to damage a valid file, and to read it in that state. */
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import fc from "fast-check";
import { labelledText } from "../../../src/engine/problems/source-text.js";
import { disk } from "../../../src/node/disk.js";

const SCRAPS = [
  ..."{}[]():,.-+*/%#&!|>?@`'\"=<\\\t\n \u00a0’\0é😀",
  ...[
    ": ",
    " #",
    "\n  ",
    "\n- ",
    "null",
    "none",
    "self",
    "it",
    " if ",
    " for x in ",
    "not ",
    "0",
    "-1",
    "1e999",
    "0.5",
  ],
  ...["<<: ", "&a ", "*a", "---\n", "[]", "{}", "__proto__", "kind", "name", "type: ", "choice(", "f'{", "list of "],
];

/** A list of edits: each cuts some text, types a scrap, swaps one word for another, or copies or drops a line. */
export const edits = fc.array(
  fc.tuple(fc.nat(5), fc.noBias(fc.nat()), fc.noBias(fc.nat()), fc.constantFrom(...SCRAPS)),
  {
    minLength: 1,
    maxLength: 3,
  },
);

export function damaged(original, list) {
  return list.reduce((text, [how, here, there, scrap]) => {
    const at = here % (text.length + 1);
    if (how < 2) return text.slice(0, at) + (how ? scrap : "") + text.slice(at + (there % 4));
    const parts = text.split(how < 4 ? /(\w+)/ : /(\n)/);
    const pick = (n) => (2 * n + (how < 4 ? 1 : 0)) % (parts.length + (parts.length % 2));
    parts[pick(here)] = how === 3 ? scrap : how === 5 ? "" : parts[pick(there)];
    return parts.join("");
  }, original);
}

export const readerWith = (path, text) => ({
  ...disk,
  read: (asked, most) => (resolve(asked) === resolve(path) ? Buffer.from(text) : disk.read(asked, most)),
});

export const yamlUnder = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".yaml"))
    .sort();
export const named = (text) => ({ name: labelledText("test", text), from: "." });
