/** The command line. Each command's code is loaded only when it is asked for. */

import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { Fault, showFault } from "../engine/problems/fault.js";
import { ContentError } from "../engine/problems/problems.js";
import { expandPatterns } from "../node/patterns.js";
import { WriteError } from "../node/write.js";
import { MOST_WORKERS, ODDS_DEFAULTS, SIMULATE_DEFAULTS, SOLVE_DEFAULTS } from "../tools/common/defaults.js";
import type { CheckFlags } from "./commands/check.js";
import type { MarkFlags } from "./commands/mark.js";
import type { MutateFlags } from "./commands/mutate.js";
import type { OddsFlags } from "./commands/odds.js";
import type { RunFlags } from "./commands/run.js";
import type { SchemaFlags } from "./commands/schema.js";
import type { SimulateFlags } from "./commands/simulate.js";
import type { SolveFlags } from "./commands/solve.js";
import type { TestFlags } from "./commands/test.js";
import type { WorkbenchFlags } from "./commands/workbench.js";
import { referFlags, watchFlags } from "./flag-slips.js";
import {
  errorColours,
  FAILED,
  INVALID,
  OK,
  printJson,
  type Status,
  type Streams,
  showError,
  UsageError,
  useStreams,
  warn,
  warnOf,
  write,
} from "./output.js";
import type { PlayFlags } from "./play/play.js";

function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** Reads a whole number, such as 5000, 1,000,000 or 1e6. */
function count(least: number, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+([,_]\d{3})*(e\d+)?$/.test(text) ? Number(text.replace(/[,_]/g, "")) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(
      `It must be a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : " up"}.`,
    );
  };
}

function seconds(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) > 0 && Number(text) <= 86_400) return Number(text);
  throw new InvalidArgumentError("It must be a number above 0, up to 86400.");
}

/** Reports what a command threw, and gives the exit status for it. An error of any other class is our bug. */
function report(error: unknown, isJson: boolean): Status {
  if (error instanceof ContentError) {
    warnOf(error.problems);
    if (isJson) printJson({ problems: error.problems });
  } else if (error instanceof Fault) warn(showFault(error, errorColours));
  else if (error instanceof UsageError || error instanceof WriteError) showError(error);
  else throw error;
  return error instanceof Fault ? FAILED : INVALID;
}

/** Turns a command's work into a handler for commander. */
type Action = <Args extends unknown[]>(work: (...args: Args) => Promise<Status>) => (...args: Args) => Promise<void>;

function addCommands(program: Command, action: Action): void {
  /** Adds a command that loads a game. */
  const command = (usage: string, description: string): Command =>
    program
      .command(usage)
      .description(description)
      .option("--mod <mod>", "lay a mod over the game, by name or path; may be repeated", repeated)
      .option("--set <path=value>", "change a variable, TABLE.KEY.FIELD or KIND.FIELD; may be repeated", repeated);

  command("run <scenarios...>", "Play scenarios or saves, print their transcripts, and check what they expect")
    .option("--seed <seed>", "use this seed in place of the scenario's")
    .option("--current", "for a save: use today's content, and name the first step that goes differently")
    .option("--why", "explain each move from the rules")
    .option("--json", "print the result as JSON")
    .action(action(async (paths: string[], flags: RunFlags) => (await import("./commands/run.js")).run(paths, flags)));

  command("test [paths...]", "Run every scenario under the paths (default: scenarios) against its golden file")
    .option("--update", "record the transcripts of scenarios whose own expectations hold")
    .option("--golden <dir>", "keep the golden files under this folder; --update needs it with --mod or --set")
    .option("--coverage", "also report which rules the scenarios reach")
    .option("--strict", "exit with status 2 if there is a warning")
    .option("--watch", "run again whenever a file that was used changes")
    .addOption(new Option("--reporter <name>", "how to report").choices(["pretty", "json", "junit"]).default("pretty"))
    .action(
      action(async (paths: string[], flags: TestFlags) =>
        flags.watch
          ? (await import("./watch.js")).watch(paths, flags)
          : (await import("./commands/test.js")).test(paths, flags),
      ),
    );

  command("mutate <game>", "Make small wrong changes to the rules, and list those that no scenario notices")
    .option("--scenarios <path>", "the scenarios to try them against (default: scenarios); may be repeated", repeated)
    .option("--golden <dir>", "the folder that holds those scenarios' golden files, as for test")
    .option("--write <dir>", "write scenarios there that catch what the others miss")
    .option("--json", "print the report as JSON")
    .action(
      action(async (game: string, flags: MutateFlags) => (await import("./commands/mutate.js")).mutate(game, flags)),
    );

  command("mark [paths...]", "Mark programs by what they print for the scenarios under the paths (default: scenarios)")
    .requiredOption("--run <command>", "the shell command that starts a program, which reads commands from its input")
    .option("--in <dirs...>", "the programs' folders, in each of which the command is run (default: this one)")
    .option("--seconds <n>", "the time that a program has for one scenario", seconds, 10)
    .option("--csv <file>", "also write the marks there, with a row for each program")
    .option("--json", "print the marks as JSON")
    .action(
      action(async (paths: string[], flags: MarkFlags) => (await import("./commands/mark.js")).mark(paths, flags)),
    );

  command("check [games...]", "Validate games (default: all under content), and each mod on its game")
    .option("--json", "print the problems as JSON")
    .option("--strict", "exit with status 2 if there is a warning")
    .option("--print", "show the merged game, marking what each mod changed")
    .action(
      action(async (games: string[], flags: CheckFlags) => (await import("./commands/check.js")).check(games, flags)),
    );

  command("play [game]", "Play at a prompt, or from piped commands")
    .option("--seed <seed>", "the seed of the game's chance (default: a new one, which is shown)")
    .option("--bot <bot>", "a computer player, which moves whenever it has a move")
    .option("--against <bot>", "take one seat, and let this bot play all the others")
    .option("--as <seat>", "take this seat, and see only what it sees (default with --against: the first)")
    .option("--save <file>", "save the game there after every move")
    .option("--resume <file>", "go on with a saved game, and keep saving to its file")
    .action(
      action(async (game: string | undefined, flags: PlayFlags) => (await import("./play/play.js")).play(game, flags)),
    );

  const simulateCommand = command("simulate <game>", "Let bots play many games, and report how they went")
    .option("--games <n>", "how many games", count(1), SIMULATE_DEFAULTS.games)
    .option(
      "--bot <bot>",
      `who plays every seat, or if repeated, each in order (default: ${SIMULATE_DEFAULTS.bot})`,
      repeated,
    )
    .option("--rotate", "play each seed once for every rotation of the bots among the seats")
    .option("--moves <n>", "the most commands in one game (default: 10,000, or 200 if the bots never end it)", count(0))
    .option("--seed <seed>", "game i has the seed SEED:i", SIMULATE_DEFAULTS.seed)
    .option("--workers <n>", "how many threads (default: all cores, if the run is long enough)", count(1, MOST_WORKERS))
    .option("--metric <formula>", "also measure this at each game's end; may be repeated", repeated)
    .option("--vs <mod>", "play the same seeds with this mod too, and show the differences; may be repeated", repeated)
    .option("--sweep <path=values>", "play the same seeds at each value: PATH=100..900:200 or PATH=a,b,c")
    .option("--ban <table>", "weigh each row, by what the first bot loses when it does without it")
    .option("--html <file>", "also write the report as a page with charts")
    .option("--json", "print the report as JSON")
    .option("--sample <i>", "print game i as a scenario, in place of a report", count(1))
    .option("--out <file>", "with --sample: write the scenario there, with its golden file")
    .action(
      action(async (game: string, flags: SimulateFlags) =>
        (await import("./commands/simulate.js")).simulate(game, flags),
      ),
    );

  const solveCommand = command("solve <game>", "Find a shortest way to make a formula true, or to reach an ending")
    .requiredOption("--goal <formula>", "a formula, or the name of an ending")
    .option("--toward <formula>", "try states that score high first: quicker, but not always shortest")
    .option("--moves <n>", "the most moves to look ahead", count(0), SOLVE_DEFAULTS.moves)
    .option("--states <n>", "the most states to keep", count(1), SOLVE_DEFAULTS.states)
    .option("--seed <seed>", "the seed of the game's chance", SOLVE_DEFAULTS.seed)
    .option("--out <file>", "write the answer as a scenario, with its golden file")
    .option("--json", "print the answer as JSON")
    .action(
      action(async (game: string, flags: SolveFlags) => (await import("./commands/solve.js")).solve(game, flags)),
    );

  const oddsCommand = command(
    "odds <game>",
    "Work out exactly how a game goes, by following every draw and every choice of the bots",
  )
    .option("--bot <bot>", "who plays: random (default), best, or the game's own; repeat it for each seat", repeated)
    .option("--metric <formula>", "also give the mean of this at the game's end; may be repeated", repeated)
    .option("--states <n>", "the most states to keep", count(1), ODDS_DEFAULTS.states)
    .option("--json", "print the report as JSON")
    .action(action(async (game: string, flags: OddsFlags) => (await import("./commands/odds.js")).odds(game, flags)));

  program
    .command("workbench [games...]")
    .description("Write one page in which to edit, play, test and balance games (default: all under content)")
    .option("--mod <mod>", "start with this mod switched on, by name or path; may be repeated", repeated)
    .option("--out <file>", "the page to write", "workbench.html")
    .option("--play-only", "write the play screen alone, to send to a friend")
    .action(
      action(async (games: string[], flags: WorkbenchFlags) =>
        (await import("./commands/workbench.js")).workbench(games, flags),
      ),
    );

  program
    .command("new <dir>")
    .description("Start a project of your own, with a game, scenarios and editor settings")
    .option("--from <game>", "start from a copy of this game, in place of a small starter game")
    .action(
      action(async (dir: string, flags: { from?: string }) => (await import("./commands/new.js")).create(dir, flags)),
    );

  command("schema <game>", "Print the JSON Schema of a game's files, its own kinds' rows included")
    .option("--out <file>", "write it there, in place of printing it")
    .action(
      action(async (game: string, flags: SchemaFlags) => (await import("./commands/schema.js")).schema(game, flags)),
    );

  for (const one of [solveCommand, oddsCommand]) referFlags(one, simulateCommand);
}

/**
 * Runs one command, such as `["check", "nim"]`, and gives its exit status. The working folder and the environment are
 * those of the process, so one call must end before the next begins.
 */
export async function main(argv: readonly string[], streams: Streams): Promise<Status> {
  useStreams(streams);
  const program = new Command("rulebook")
    .description("Run, test, explain and simulate games whose rules are written in YAML.")
    .version(manifest.version)
    .configureOutput({ writeOut: write, writeErr: (text) => streams.stderr.write(text) })
    .exitOverride()
    .showHelpAfterError("Add --help to see the usage.");
  let status: Status = OK;
  addCommands(program, (work) => async (...args) => {
    const called = args.at(-1) as Command;
    try {
      const warnings = flagChecks.get(called)?.();
      status = await work(...([...expandPatterns(called), called.opts()] as typeof args));
      if (warnings && called.opts().strict) status = INVALID;
    } catch (error) {
      status = report(error, called.opts().json);
    }
  });
  const flagChecks = new Map(program.commands.map((one) => [one, watchFlags(one, argv)]));
  try {
    await program.parseAsync(argv, { from: "user" });
    return status;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? OK : INVALID;
  }
}
