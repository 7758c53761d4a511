import { expect, test } from "vitest";
import { editing } from "./editor.js";

const effects = (lines) =>
  editing(
    `routines:\n  drill: { takes: { n: int }, say: "{n}" }\nactions:\n  train:\n    do:\n${lines.replace(/^/gm, "      ")}\n`,
  );

test.each([
  ["- wh¦", "while"],
  ["- while: tr¦", "treasury"],
  ["- later: dr¦", "drill"],
  ["- later: drill(tr¦", "treasury"],
  ["- for: i, c in enu¦", "enumerate"],
  ["- for: i, c in enumerate(army)\n  if: c.sk¦", "skill"],
  ["- say: \"{', '.jo¦}\"", "join"],
  ["- let: { seen: '[]' }\n- if: seen[0].sk¦\n- seen.extend(army)", "skill"],
])("%s offers %s", (lines, label) => {
  expect(
    effects(lines)
      .labels()
      .map((one) => one.replace(/:.*/, "")),
  ).toContain(label);
});

test.each([
  ["- for: i, ¦c in enumerate(army)\n  say: '{c}'", { what: "local name", type: "Champion" }],
  ["- say: '{[i for ¦i, c in enumerate(army)]}'", { what: "local name", type: "int" }],
  ["- later: ¦drill(1)", { what: "routine", defined: "new.yaml:2 drill" }],
])("%s has a hover", (lines, info) => {
  expect(effects(lines).name()).toMatchObject(info);
});
