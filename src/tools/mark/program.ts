/** What marking needs from the platform: a way to run somebody's program once. */

export interface ProgramRequest {
  /** The command is run by the system's shell. */
  readonly command: string;
  readonly dir: string;
  readonly input: string;
  /** Variables to add to its environment. */
  readonly env?: Readonly<Record<string, string>>;
  readonly seconds: number;
  /** A program that prints more than this is stopped. */
  readonly mostBytes: number;
  readonly signal?: AbortSignal;
}

/** How a program failed, whatever it printed. */
export type RunFailure = "not-started" | "crashed" | "timed-out" | "flooded" | "left-processes";

export interface ProgramRun {
  readonly output: string;
  /** Its standard error. */
  readonly errors: string;
  readonly failure?: RunFailure;
  /** Its exit status, or the signal that ended it. */
  readonly exit?: number | string;
}

export interface Programs {
  /** The number of programs that can run at once. */
  readonly cores: number;
  /** It settles once the program's process group has been ended. The result is undefined if the signal came first. */
  run(request: ProgramRequest): Promise<ProgramRun | undefined>;
}
