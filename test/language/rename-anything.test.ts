import { readdirSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { memoize } from "../../src/engine/problems/memoize.js";
import { placeOf } from "../../src/engine/problems/source-text.js";
import { GameLoader, NO_MODS_OR_SETTINGS } from "../../src/engine/scenario/game-loader.js";
import { hasPassed, testScenario } from "../../src/engine/scenario/golden.js";
import { Run } from "../../src/engine/scenario/run.js";
import { readScenario } from "../../src/engine/scenario/scenario.js";
import { editsFor, withEdits } from "../../src/language/rename/edits.js";
import { gameFilesOf, openFiles } from "../../src/language/rename/game-files.js";
import { isDefined, mentionAt, mentionsOf, sitesOf } from "../../src/language/rename/mentions.js";
import { renameAt } from "../../src/language/rename/rename.js";
import { checkGames } from "../../src/tools/check/check.js";
import { memoryFiles } from "../../src/tools/common/memory-files.js";
import { fuzzRuns, sized } from "../size.js";

function projectOf(game) {
  const paths = [`content/${game}`, `scenarios/${game}`].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name.replaceAll("\\", "/")}`),
  );
  return Object.fromEntries(
    paths.filter((path) => statSync(path).isFile()).map((path) => [path, readFileSync(path, "utf8")]),
  );
}

/** One mention of each name that the game and its mods define. */
function namesIn(reader, files) {
  const names = new Map();
  for (const site of openFiles(reader, { ...files, scenarios: [] }).flatMap(sitesOf)) {
    for (const { index } of site.written.text.matchAll(/[\p{L}_][\p{L}\p{N}_]*/gu)) {
      const mention = mentionAt(site, index);
      if (mention && isDefined(mention.term)) names.set(`${mention.namespace} ${mention.term.name}`, mention);
    }
  }
  return [...names.values()];
}

/** The outcomes and the ending of each scenario. */
function coursesOf(reader, scenarios) {
  const games = new GameLoader(reader);
  return scenarios.map((file) => {
    expect(hasPassed(testScenario(games, file, { modsAndSettings: NO_MODS_OR_SETTINGS })), file).toBe(true);
    const scenario = readScenario(reader, file);
    const { match } = new Run(scenario, games.load(scenario.spec, NO_MODS_OR_SETTINGS).game);
    return [...match.played.map(({ outcome }) => outcome), match.ending];
  });
}

function open(game) {
  const project = projectOf(game);
  const { reader } = memoryFiles(project);
  const request = { reader, game: `content/${game}`, mods: [], file: `content/${game}/game.yaml` };
  const files = gameFilesOf(request);
  return { game, project, reader, request, files, names: namesIn(reader, files) };
}

/** The smallest game is first, as a rename is quickest there. */
const GAMES = sized(["pig", "connect-four", "text-fighter"], readdirSync("content"))
  .map(open)
  .sort((a, b) => a.names.length - b.names.length);

test.for(GAMES)("with all the names in $game changed at once, the scenarios end in the same states", (opened) => {
  const { project, reader, files, names } = opened;
  const sites = openFiles(reader, files).flatMap(sitesOf);
  const edits = new Map();
  for (const name of new Set(names.map(({ term }) => term.name))) {
    const uses = mentionsOf(sites, name).filter(({ term }) => isDefined(term));
    for (const [file, some] of editsFor(uses, `${name}zq`)) edits.set(file, [...(edits.get(file) ?? []), ...some]);
  }
  expect(edits.size).toBeGreaterThan(1);
  const edited = [...edits].map(([file, some]) => [
    file,
    withEdits(
      project[file],
      some.sort((a, b) => a.from - b.from),
    ),
  ]);
  const after = memoryFiles({ ...project, ...Object.fromEntries(edited) }).reader;
  const statesOf = (games) =>
    files.scenarios.map((file) => {
      const scenario = readScenario(games.reader, file);
      const { match, failures } = new Run(scenario, games.load(scenario.spec, NO_MODS_OR_SETTINGS).game);
      const failed = failures.filter(({ transcript }) => !transcript).map(({ message }) => message);
      const outcomes = match.played.map(({ outcome }) => outcome.replace(/zq$/, ""));
      return { file, failed, outcomes, numbers: match.engine.state.numbers };
    });
  expect(statesOf(new GameLoader(after))).toEqual(statesOf(new GameLoader(reader)));
});

/** A sort of name is a variable, a field or an outcome, for example, whatever it belongs to. */
const sortOf = ({ term }) => (term.kind === "row" ? "row" : term.what.replace(/ (of|in) .*/, ""));

/** One name of each sort, from the smallest game that has the sort, and some random names from every game. */
function chooseNames() {
  const seed = Number(process.env.FUZZ_SEED ?? 1);
  const sorts = new Set();
  return GAMES.flatMap((opened) => {
    const { names } = opened;
    // A stride that is a large prime visits each name once, in an order that the seed shifts.
    const shuffled = names.map((_, i) => names[((seed + i) * 7919) % names.length]);
    return shuffled.flatMap((mention, i) => {
      const sort = sortOf(mention);
      if (sorts.has(sort) && i >= fuzzRuns(0, 1)) return [];
      sorts.add(sort);
      return [[sort, mention.term.name, opened.game, mention, opened]];
    });
  });
}

const coursesBefore = memoize(({ reader, files }) => coursesOf(reader, files.scenarios));

test.each(chooseNames())(
  "after a rename of the %s %s in %s, check is clean and the scenarios give the same outcomes",
  async (sort, name, _game, mention, opened) => {
    const { project, request, files } = opened;
    const { source, start } = placeOf(mention);
    // A map in a cell cannot hold a word that has a colon.
    const next = { row: "Zq's #1: x", word: "Zq's x" }[sort] ?? "zqx";
    const { files: changed, refusal } = renameAt({ ...request, file: source.file }, start, next);
    expect(refusal).toBeUndefined();
    const after = memoryFiles({ ...project, ...Object.fromEntries(changed.map(({ file, text }) => [file, text])) });
    const { problems } = await checkGames(after.reader, [], { modsAndSettings: NO_MODS_OR_SETTINGS });
    expect(problems).toEqual([]);
    const renamed = coursesOf(after.reader, files.scenarios);
    expect(renamed.map((course) => course.map((one) => (one === next ? name : one)))).toEqual(coursesBefore(opened));
  },
);
