// Most of the time that a short command takes goes on reading code. These plugins keep code unread until it is used.
import { readFileSync } from "node:fs";
import { patched } from "./patch.js";

/**
 * Puts getters in place of a module, so that importing it costs nothing. `exports` gives, for each of its names, what
 * to require when that name is first used.
 */
export function onFirstUse(filter, exports) {
  const namespace = `lazy ${filter.source}`;
  const getters = Object.entries(exports).map(([name, path]) => `get ${name}() { return require("${path}").${name}; }`);
  return {
    name: namespace,
    setup(build) {
      build.onResolve({ filter: /./, namespace }, ({ path }) => ({ path, external: true }));
      build.onResolve({ filter }, () => ({ path: "getters", namespace }));
      build.onLoad({ filter: /./, namespace }, () => ({ contents: `module.exports = { ${getters.join(", ")} };` }));
    },
  };
}

/**
 * Leaves out every command that main.ts loads on demand but one, and imports that one outright: esbuild wraps each
 * module that is loaded on demand in a function, which V8 then parses twice.
 */
export function onlyCommand(name) {
  return {
    name: "one command",
    setup(build) {
      build.onLoad({ filter: /src[\\/]cli[\\/]main\.ts$/ }, ({ path }) => {
        const own = patched(readFileSync(path, "utf8"), `import("./commands/${name}.js")`, "ownCommand");
        const alone = patched(own, /import\("[^"]+"\)/g, "undefined");
        return { contents: `import * as ownCommand from "./commands/${name}.js";\n${alone}`, loader: "ts" };
      });
    },
  };
}
