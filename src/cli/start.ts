/** The entry of the bundled command line: it runs `main` as the whole of a process. */
import { main } from "./main.js";
import { guardStreams } from "./streams.js";

export { main };

export async function start(): Promise<void> {
  guardStreams();
  process.exitCode = await main(process.argv.slice(2), process);
}
