import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // test/compile-source.ts says why the tests load the source from here.
  resolve: { alias: [{ find: /^(\.\.\/)+src\//, replacement: fileURLToPath(new URL(".compiled/", import.meta.url)) }] },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/compile-source.ts", "test/workbench/notice.ts"],
    setupFiles: ["test/setup.ts"],
    // Node loads these as they are.
    server: { deps: { external: [/\/(\.compiled|dist)\//] } },
    testTimeout: 60_000,
    isolate: false,
    // By default one core is left idle, which is half of a small machine.
    maxWorkers: "100%",
  },
});
