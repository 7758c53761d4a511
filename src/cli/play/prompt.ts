import { createInterface, type Interface } from "node:readline";
import { colours, streams } from "../output.js";

/** Reads lines from a person at a terminal, with history and completion, or from a pipe. */
export class Prompt {
  readonly interactive = streams.stdin.isTTY === true;
  complete: (line: string) => [string[], string] = (line) => [[], line];
  /** Ctrl-C at a terminal aborts this. */
  readonly interruption = new AbortController();
  private readonly reader: Interface;
  private readonly lines: AsyncIterator<string>;
  private closed = false;
  private stopped = false;

  constructor() {
    const { interactive } = this;
    this.reader = createInterface({
      input: streams.stdin,
      // If the transcript is going to a file, the person must still see the prompt.
      output: interactive ? (streams.stdout.isTTY ? streams.stdout : streams.stderr) : undefined,
      terminal: interactive,
      historySize: 1000,
      completer: (line: string) => this.complete(line),
      crlfDelay: Infinity,
    });
    this.lines = this.reader[Symbol.asyncIterator]();
    this.reader.on("SIGINT", () => {
      this.interruption.abort();
      this.close();
    });
    this.reader.on("close", () => {
      this.closed = true;
    });
  }

  /** Gives the next line, or undefined at Ctrl-C, Ctrl-D or the end of the pipe. */
  async read(label: string): Promise<string | undefined> {
    if (this.stopped) return undefined;
    if (this.interactive && !this.closed) {
      this.reader.setPrompt(colours.bold(label));
      this.reader.prompt();
    }
    const { done, value } = await this.lines.next();
    if (done && this.interactive) streams.stderr.write("\n");
    return done || this.stopped ? undefined : value;
  }

  /** Closes the prompt, and drops the lines that are still waiting. */
  stop(): void {
    this.stopped = true;
    this.close();
  }

  close(): void {
    this.reader.close();
    if (!this.interactive) streams.stdin.destroy();
  }
}
