/** The entry of dist/lsp.cjs, which is both the language server and each of its worker threads. */
import { parentPort } from "node:worker_threads";
import { serve } from "./server.js";
import { answerCalls } from "./thread.js";

if (parentPort) answerCalls(parentPort);
else serve();
