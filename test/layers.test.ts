import { readdirSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import { read } from "./helpers.js";

const PURE = ["problems", "syntax", "content", "model", "check", "runtime", "compile", "play", "scenario"];
const LAYERS = [...PURE, "analysis", "library", "report", "browser", "workbench", "node", "index", "cli"];

const layerOf = (path) =>
  relative("src", path)
    .split(sep)[0]
    .replace(/\.[jt]s$/, "");
const sources = readdirSync("src", { recursive: true })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => ({ path: join("src", name), text: read("src", name) }));

/** What each file imports or passes on, types included. */
const imports = new Map(
  sources.map(({ path, text }) => [
    path.replace(/x$/, ""),
    [...text.matchAll(/(?:from |import[ (])"(\.[^"]*)\.js"/g)].map(([, target]) => join(dirname(path), `${target}.ts`)),
  ]),
);

test("every file is in a layer, and imports only from its own and those before it", () => {
  const upward = [...imports].flatMap(([path, targets]) => {
    expect(LAYERS).toContain(layerOf(path));
    return targets
      .filter((target) => LAYERS.indexOf(layerOf(target)) > LAYERS.indexOf(layerOf(path)))
      .map((target) => `${path} -> ${target}`);
  });
  expect(upward).toEqual([]);
});

function circlesIn(graph) {
  const circles = [];
  const done = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(" -> "));
    else if (!done.has(file)) {
      for (const next of graph.get(file) ?? []) visit(next, [...trail, file]);
      done.add(file);
    }
  };
  for (const file of graph.keys()) visit(file, []);
  return circles;
}

test("no files import each other in a circle", () => {
  expect(circlesIn(new Map(Object.entries({ a: ["b"], b: ["c"], c: ["b"] })))).toEqual(["b -> c -> b"]);
  expect(circlesIn(imports)).toEqual([]);
});

test("the layers up to scenario use no Node API, clock or Math.random", () => {
  const bound = /"node:|\b(process|performance|Buffer)\.|\bDate\b|Math\.random|\bdocument\.create/;
  expect(
    sources.filter(({ path, text }) => PURE.includes(layerOf(path)) && bound.test(text)).map(({ path }) => path),
  ).toEqual([]);
});

test("the layers above node use no Node API", () => {
  const portable = sources.filter(({ path }) => LAYERS.indexOf(layerOf(path)) < LAYERS.indexOf("node"));
  expect(
    portable
      .filter(({ text }) => /"node:|"tinypool"|import\.meta|\b(process|Buffer)\./.test(text))
      .map(({ path }) => path),
  ).toEqual([]);
});

test("the engine knows no game", () => {
  const words = /\b(champion|wizard|warrior|dragon|gulden|treasury|fighter|duel|pig)s?\b/i;
  expect(sources.filter(({ text }) => words.test(text)).map(({ path }) => path)).toEqual([]);
});
