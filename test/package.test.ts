import { readdirSync } from "node:fs";
import { isBuiltin } from "node:module";
import subset from "semver/ranges/subset.js";
import { expect, test } from "vitest";
import { cliProcess, folderWith, read } from "./helpers.js";

const manifest = JSON.parse(read("package.json"));
const bundles = readdirSync("dist")
  .filter((name) => /\.c?js$/.test(name))
  .map((name) => read("dist", name));

test("the package ships no bytecode, and keeps none", () => {
  expect(cliProcess("run scenarios/champions/rise-and-fall.yaml").status).toBe(0);
  const built = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(built.map(({ name }) => name).filter((name) => !/\.(c?js|json|d\.ts|txt)$/.test(name))).toEqual([]);
  expect(bundles.some((code) => /cachedData/i.test(code))).toBe(false);
});

test("its dependencies are what it loads", () => {
  const loaded = bundles
    .flatMap((code) => [...code.matchAll(/(?:\b(?:require|import)\(|^import .* from )"((?:@[\w-]+\/)?\w[\w:-]*)/gm)])
    .map(([, name]) => name)
    .filter((name) => !isBuiltin(name));
  expect([...new Set(loaded)].sort()).toEqual(Object.keys(manifest.dependencies));
});

test("it has the notice of each package that is bundled", () => {
  const notices = read("dist/THIRD-PARTY-NOTICES.txt").split(/^== /m).slice(1);
  const imported = readdirSync("src", { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .flatMap((name) => [...read("src", name).matchAll(/^import (?!type).* from "((?:@[\w-]+\/)?\w[\w:-]*)/gm)])
    .map(([, name]) => name)
    .filter((name) => !isBuiltin(name) && !manifest.dependencies[name]);
  expect(notices.map((notice) => notice.split(" ")[0])).toEqual(expect.arrayContaining([...imported, "ajv"]));
  for (const notice of notices) expect(notice).toMatch(/copyright/i);
});

test("`engines` allows no Node that a package refuses, and the README says the same", () => {
  const { packages } = JSON.parse(read("package-lock.json"));
  const refusing = Object.entries(packages).filter(
    ([, { engines, optional }]) => !optional && engines?.node && !subset(manifest.engines.node, engines.node),
  );
  expect(refusing.map(([name]) => name)).toEqual([]);
  for (const version of manifest.engines.node.match(/\d+\.\d+/g)) expect(read("README.md")).toContain(version);
});

test("`run` reads only the code that it needs", () => {
  const spy = `process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")));`;
  const cwd = folderWith({ "spy.cjs": spy, "s.yaml": "game: pig" });
  const { stderr } = cliProcess("run s.yaml", { cwd, env: { NODE_OPTIONS: "--require ./spy.cjs" } });
  expect(stderr.match(/(?<=dist.)[\w-]+/g)).toEqual(["rulebook", "cli-run", "validate-scenario", "validate-game"]);
});
