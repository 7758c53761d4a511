import { spawnSync } from "node:child_process";

/** The marking examples are skipped on a machine that cannot run them. With `CI` set, they fail there instead. */
export const lacksJavaOrPython = () =>
  !process.env.CI && ["javac", "python3"].some((program) => spawnSync(program, ["--version"]).status !== 0);
