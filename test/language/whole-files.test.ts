import fc from "fast-check";
import { expect, test } from "vitest";
import { referencesIn } from "../../src/engine/model/references.js";
import { allNodes, layoutNodes } from "../../src/engine/model/walk.js";
import { labelledText, placeOf } from "../../src/engine/problems/source-text.js";
import { GameLoader } from "../../src/engine/scenario/game-loader.js";
import { completionsAt, highlightsOf, nameAt } from "../../src/language/assist.js";
import { read, SHIPPED } from "../helpers.js";
import { fuzzRuns } from "../size.js";
import { CONTENT, editing, MOD, requestFor, SCENARIO } from "./editor.js";

const YAML_FILES = Object.keys(CONTENT).filter((file) => file.endsWith(".yaml"));

test("tokens are coloured by kind, and prose is not", () => {
  const text = `about: Not {treasury}
rules:
  r: len(army[0].name) >= 1.5 and f'a{ruler:>3}' != "b"
opening:
  say: "Hi \\"{{you}}\\", {ruler}."
`;
  expect(editing(text).colours()).toEqual([
    ...["call len", "operator (", "name army", "operator [", "number 0", "operator ]", "operator .", "field name"],
    ...["operator )", "operator >=", "number 1.5", "keyword and", "string f'a", "brace {", "name ruler", "string :>3"],
    ...["brace }", "string '", "operator !=", 'string "b"', "brace {", "name ruler", "brace }"],
  ]);
});

test("the sound parts of a broken file keep their colours", () => {
  const text = `about: "Unclosed
state: { a: 1
rules:
  slip
  r: >
    one $
    + two
  s: 'it''s'
opening:
  say: "{three`;
  const names = editing(text)
    .colours()
    .filter((colour) => colour.startsWith("name"));
  expect(names).toEqual(["name one", "name two", "name it", "name three"]);
});

test.each(SHIPPED)("$game $mods: formulas and nothing else are coloured, and each name is known", ({ game, mods }) => {
  const { reader } = requestFor(MOD);
  const reference = (name) => ({ name: labelledText("test", name), from: "." });
  const spec = { game: reference(game), mods: mods.map(reference), given: [] };
  const { model } = new GameLoader(reader).load(spec, { mods: [], settings: [] }).game;
  const nodes = [...allNodes(model), ...layoutNodes(model)];
  const isOwn = (file) => (mods.length > 0 ? file.endsWith(`${game}/mods/${mods[0]}.yaml`) : !file.includes("/mods/"));
  const files = YAML_FILES.filter((file) => file.startsWith(`content/${game}/`) && isOwn(file));
  expect(files).not.toEqual([]);
  for (const file of files) {
    const request = { reader, game: `content/${game}`, mods: [], file };
    const text = CONTENT[file];
    const highlights = highlightsOf(request);
    const own = nodes.filter(({ at }) => at.written.source.file === file);
    const coloured = new Set(
      highlights.flatMap(({ from, to }) => Array.from({ length: to - from }, (_, i) => from + i)),
    );
    const inFormulas = new Set();
    for (const node of own) {
      // A block's statements stand at their keys, and a message at all of its words.
      const isMessage =
        node.is === "say" || (node.is === "template" && !/^f['"]/.test(node.at.written.text.slice(node.at.start)));
      if (isMessage || "body" in node || (node.is === "asker" && node.at.written.text !== "it")) continue;
      const { start, end } = placeOf(node.at);
      for (let i = start; i < end; i++) if (/\S/.test(text[i])) inFormulas.add(i);
    }
    expect([...inFormulas].filter((i) => !coloured.has(i))).toEqual([]);

    const words = highlights.filter(({ kind }) => ["name", "field", "call"].includes(kind));
    const prose = words.filter(
      ({ from }) => !inFormulas.has(from) && !/for: (\w+, )*(\w+ in )?$/.test(text.slice(0, from)),
    );
    expect(prose.map(({ from, to }) => text.slice(from, to))).toEqual([]);
    const unknown = words.filter(({ from, to }) => nameAt(request, from)?.name !== text.slice(from, to));
    expect(unknown.map(({ from, to }) => `${file} ${text.slice(from - 10, to)}`)).toEqual([]);

    for (const { use, definition } of referencesIn(model).filter(({ use }) => use.written.source.file === file)) {
      const [at, name] = [placeOf(use), definition.written.text.slice(definition.start, definition.end)];
      if (text.slice(at.start, at.end) !== name) continue;
      const { source, start, end } = placeOf(definition);
      expect(nameAt(request, at.start).definition, name).toEqual({ file: source.file, from: start, to: end });
    }
  }
});

test("no place in a damaged file throws, and every answer is plain data within the text", () => {
  const texts = { ...CONTENT, [SCENARIO]: read("scenarios/champions/rise-and-fall.yaml") };
  const bits = [
    ..."{}[]()'\":,.-#&*|>!?\\\n\t ",
    "",
    "😀",
    "null",
    ": ",
    "- ",
    "\n  ",
    "__proto__",
    "<<: *a",
    "&a ",
    "[]",
    "{}",
  ];
  const damage = fc.record({ at: fc.nat(), cut: fc.nat(30), bit: fc.constantFrom(...bits) });
  const files = fc.constantFrom(...YAML_FILES, SCENARIO, SCENARIO);
  fc.assert(
    fc.property(files, fc.array(damage, { minLength: 1, maxLength: 4 }), fc.nat(), (file, damages, anywhere) => {
      let text = texts[file];
      let last = 0;
      for (const { at, cut, bit } of damages) {
        last = at % text.length;
        text = text.slice(0, last) + bit + text.slice(last + cut);
      }
      const request = requestFor(file, { [file]: text });
      const edges = highlightsOf(request).flatMap(({ from, to }) => [from, to]);
      expect([0, ...edges, text.length]).toEqual([0, ...edges, text.length].sort((a, b) => a - b));
      for (const offset of [last, anywhere % (text.length + 1)]) {
        const answers = [completionsAt(request, offset), nameAt(request, offset)];
        expect(structuredClone(answers)).toEqual(answers);
        for (const answer of answers) expect(answer?.from ?? 0).toBeLessThanOrEqual(offset);
        expect(JSON.stringify(answers)).not.toContain("cursor_is_here");
      }
    }),
    { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: fuzzRuns(20, 100) },
  );
});

test.each([
  ["a missing file", "content/champions/none.yaml", undefined],
  ["a sheet", "content/deck-builder/cards.csv", undefined],
  ["a file that is no text", MOD, "\0\0"],
  ["a list", MOD, "- a"],
  ["endless brackets", MOD, `rules: ${"[".repeat(20_000)}`],
  ["an alias inside itself", MOD, "rules: &a { a: *a, b: *a, c: *a }"],
])("%s has no answers", (_, file, text) => {
  const request = requestFor(file, text ? { [file]: text } : {});
  expect([highlightsOf(request), nameAt(request, 1e6), completionsAt(request, 1e6)]).toEqual([
    [],
    undefined,
    undefined,
  ]);
});
