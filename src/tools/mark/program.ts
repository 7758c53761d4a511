/** What marking needs of the platform: to run somebody's program once. */

export interface ProgramRequest {
  /** For the system's shell. */
  readonly command: string;
  readonly dir: string;
  readonly input: string;
  readonly seconds: number;
  /** More output than this is a flood. */
  readonly mostBytes: number;
  readonly signal?: AbortSignal;
}

/** How a program failed, whatever it printed. */
export type RunFailure = "not-started" | "crashed" | "timed-out" | "flooded" | "left-processes";

export interface ProgramRun {
  readonly output: string;
  /** The end of its standard error. */
  readonly errors: string;
  readonly failure?: RunFailure;
  /** Its exit status, or the signal that ended it. */
  readonly exit?: number | string;
}

export interface Programs {
  /** How many can run at once. */
  readonly cores: number;
  /** It settles once all of the program's processes are ended, and gives nothing if the signal came first. */
  run(request: ProgramRequest): Promise<ProgramRun | undefined>;
}
