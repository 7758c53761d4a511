// A short command spends most of its time on reading code. These esbuild plugins keep it from reading what it never uses.

/**
 * Replaces the module that matches `filter` with getters, so that importing it costs nothing. `exports` maps each of
 * the module's names to the file that is required when that name is first used, as in `{ parse: "./csv.cjs" }`.
 * With `isBundled`, that file is in the bundle, and only running it is put off.
 */
export function onFirstUse(filter, exports, { isBundled = false } = {}) {
  const namespace = `lazy ${filter.source}`;
  const getters = Object.entries(exports).map(([name, path]) => `get ${name}() { return require("${path}").${name}; }`);
  return {
    name: namespace,
    setup(build) {
      if (!isBundled) build.onResolve({ filter: /./, namespace }, ({ path }) => ({ path, external: true }));
      build.onResolve({ filter }, () => ({ path: "getters", namespace }));
      build.onLoad({ filter: /./, namespace }, () => ({
        contents: `module.exports = { ${getters.join(", ")} };`,
        resolveDir: ".",
      }));
    },
  };
}

export const WORKBOOK_READER = { filter: /\/xlsx\.js$/, path: "./src/engine/content/workbook/xlsx.ts" };

/** The command line loads each command with `import()`. This leaves all but one of them out of the bundle. */
export function onlyCommand(name) {
  return {
    name: "one command",
    setup(build) {
      build.onResolve({ filter: /^\./ }, ({ kind, path }) => {
        const isOtherCommand = kind === "dynamic-import" && !path.endsWith(`/${name}.js`);
        return isOtherCommand ? { external: true } : undefined;
      });
    },
  };
}
