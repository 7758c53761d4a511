/** A mod that types ' where the game has ’ means the game's name, but would add a second one that looks the same. */
import { didYouMeanToChange, followedBy } from "../../problems/advice.js";
import type { Problems } from "../../problems/problems.js";
import { foldPunctuation, quote } from "../../problems/words.js";
import type { Scalar } from "../nodes.js";

/** Reports the added names that differ from an old one only in such punctuation. */
export function reportTwins(added: readonly Scalar[], old: readonly Scalar[], problems: Problems): void {
  const byPlainName = new Map(old.map((name) => [foldPunctuation(name.text), name]));
  for (const name of added) {
    const twin = byPlainName.get(foldPunctuation(name.text));
    if (!twin) continue;
    problems.add({
      code: "misspelt-name",
      at: name,
      message: `this adds ${quote(name.text)} beside ${quote(twin.text)}, which differs only in how a mark is typed`,
      hint: followedBy(
        didYouMeanToChange(name, twin.text),
        "\nIf it is a new one, give it a name that looks different.",
      ),
      also: [{ at: twin, message: "the other is written here" }],
    });
    problems.suppressMissing(name.text);
  }
}
