import cliProgress from "cli-progress";
import { grouped } from "../engine/problems/words.js";
import { streams } from "./output.js";

/** A run that is shorter than this shows no bar. */
const DELAY_MS = 700;

/** Words the time that is left, as in ", 2m50s to go". While nothing gets done, `seconds` is a text such as "INF". */
export function timeLeft(seconds: number | string, options: cliProgress.Options): string {
  return typeof seconds === "number" ? `, ${cliProgress.Format.TimeFormat(seconds, options, 5)} to go` : "";
}

/** Shows a progress bar on standard error, if that is a terminal. Ctrl-C aborts `signal`. */
export class Progress {
  private readonly began = performance.now();
  private readonly controller = new AbortController();
  private readonly interrupt = (): void => this.controller.abort();
  private bar: cliProgress.SingleBar | undefined;

  /** `detail` follows the count, and may use `{note}`, and `{eta_formatted}` for the `timeLeft`. */
  constructor(
    private readonly total: number,
    private readonly detail: string,
  ) {
    process.once("SIGINT", this.interrupt);
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  update(done: number, note = ""): void {
    if (!streams.stderr.isTTY || performance.now() - this.began < DELAY_MS) return;
    if (!this.bar) {
      const format = `{bar} {done} of ${grouped(this.total)} ${this.detail}. Ctrl-C stops.`;
      const options = {
        format,
        formatTime: timeLeft,
        stream: streams.stderr,
        barsize: 20,
        clearOnComplete: true,
        linewrap: true,
        etaBuffer: 100,
      };
      this.bar = new cliProgress.SingleBar(options, cliProgress.Presets.shades_classic);
      this.bar.start(this.total, done, { done: grouped(done), note });
    }
    this.bar.update(done, { done: grouped(done), note });
  }

  stop(): void {
    this.bar?.stop();
    process.off("SIGINT", this.interrupt);
  }
}
