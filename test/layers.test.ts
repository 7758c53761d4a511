/** The rules of docs/architecture.md on what may import what. */
import { readdirSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";
import { read } from "./helpers.js";

const ENGINE = "problems syntax project content model check runtime compile optimize play scenario".split(" ");
/** Each may import from itself and from those before it. `tools` stands for all tools but the three shared folders. */
const LAYERS = [
  ...ENGINE.map((name) => `engine/${name}`),
  ...[
    "tools/common",
    "tools/explore",
    "tools/exact",
    "tools",
    "language",
    "api",
    "browser",
    "workbench",
    "node",
    "lsp",
    "index",
    "cli",
  ],
];

const sources = readdirSync("src", { recursive: true })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => ({ path: name.replaceAll(sep, "/"), text: read("src", name) }));

const rankOf = (path) => LAYERS.findIndex((layer) => path.startsWith(`${layer}/`) || path === `${layer}.ts`);
const toolOf = (path) => (LAYERS[rankOf(path)] === "tools" ? path.split("/")[1] : undefined);
const pathsWhere = (check) => sources.filter(check).map(({ path }) => path);

/** What each file imports or passes on, types included. */
const imports = new Map(
  sources.map(({ path, text }) => [
    path.replace(/x$/, ""),
    [...text.matchAll(/(?:from |import[ (])"(\.[^"]*)\.js"/g)].map(([, target]) =>
      join(dirname(path), `${target}.ts`).replaceAll(sep, "/"),
    ),
  ]),
);

const importsWhere = (check) =>
  [...imports].flatMap(([from, targets]) => targets.filter((to) => check(from, to)).map((to) => `${from} -> ${to}`));

test("every file is in a layer, and imports only from its own and those before it", () => {
  expect(pathsWhere(({ path }) => rankOf(path) < 0)).toEqual([]);
  expect(importsWhere((from, to) => rankOf(to) > rankOf(from))).toEqual([]);
});

test("no tool imports another, except that balance is built on simulate and odds", () => {
  const mayUse = (from, to) => from === to || (from === "balance" && ["simulate", "odds"].includes(to));
  expect(importsWhere((from, to) => toolOf(from) && toolOf(to) && !mayUse(toolOf(from), toolOf(to)))).toEqual([]);
});

test("only the runtime, the compiler, the optimiser and Engine touch the machine", () => {
  const touches = ({ path, text }) =>
    /\bMachine\b|\.machine\b/.test(text) && !/^engine\/(runtime|compile|optimize)\//.test(path);
  // `sets` and `seats` are worked out before there is a game for an Engine to run.
  expect(pathsWhere(touches).sort()).toEqual(
    ["apply-sets", "engine", "seats-formula"].map((name) => `engine/play/${name}.ts`),
  );
});

test("a tool's options load none of its work, because every command loads them as it starts", () => {
  const isLight = (path) => /^(engine\/problems\/|tools\/common\/(options|value-types|progress)\.ts)/.test(path);
  expect(pathsWhere(({ path }) => toolOf(path) && path.endsWith("/options.ts"))).toContain("tools/simulate/options.ts");
  expect(importsWhere((from, to) => toolOf(from) && from.endsWith("/options.ts") && !isLight(to))).toEqual([]);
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

test("no folder has more than 22 files directly in it", () => {
  const folders = sources.map(({ path }) => dirname(path));
  expect([...new Set(folders)].filter((folder) => folders.filter((one) => one === folder).length > 22)).toEqual([]);
});

test("the engine uses no Node API, clock or Math.random", () => {
  const bound = /"node:|\b(process|performance|Buffer)\.|\bDate\b|Math\.random|\bdocument\.create/;
  expect(pathsWhere(({ path, text }) => path.startsWith("engine/") && bound.test(text))).toEqual([]);
});

test("the layers before node use no Node API", () => {
  const bound = /"node:|"tinypool"|import\.meta|\b(process|Buffer)\./;
  expect(pathsWhere(({ path, text }) => rankOf(path) < LAYERS.indexOf("node") && bound.test(text))).toEqual([]);
});

test("the source knows no game", () => {
  const words = /\b(champion|wizard|warrior|dragon|gulden|treasury|fighter|duel|pig)s?\b/i;
  expect(pathsWhere(({ text }) => words.test(text))).toEqual([]);
});

test("a switch on a sort of type, expression or statement does not swallow a new sort in silence", () => {
  // Its `default` either lists the sorts that reach it, with `satisfies`, or says why any sort is safe there.
  const silent = /^( +)switch \([\w.]*\bis\) \{\n(?:\1 .*\n)*?\1 {2}default:\n(?! *\/\/|.* satisfies )/m;
  expect(pathsWhere(({ path, text }) => (path + text).includes("/model/") && silent.test(text))).toEqual([]);
});
