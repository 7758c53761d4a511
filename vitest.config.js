import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/workbench/notice.ts"],
    setupFiles: ["test/setup.ts"],
    testTimeout: 60_000,
    isolate: false,
    // By default one core is left idle, which is half of a small machine.
    maxWorkers: "100%",
  },
});
