import { createRequire } from "node:module";
import { OK, type Status } from "../output.js";

/** The server is a bundle of its own, so no other command reads it. It ends the process when the editor leaves. */
export function run(): Status {
  createRequire(import.meta.url)("./lsp.cjs");
  return OK;
}
