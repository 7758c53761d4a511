import { expect, test } from "vitest";
import { withArticle } from "../../../src/engine/problems/words.js";

test.each(
  "a Unit,a User,a Unicorn,an Undead,an Uninvited,an Upgrade,a Euro,an Elf,an Élan,an Heir,a Hero,an NPC,a PC,a OneShot,an Onion,an int,a list of int".split(
    ",",
  ),
)("%s", (phrase) => expect(withArticle(phrase.replace(/^an? /, ""))).toBe(phrase));
