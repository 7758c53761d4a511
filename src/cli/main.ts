/** The command line. Each command's code is loaded only when it is asked for. */

import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { expandPatterns } from "../node/patterns.js";
import { BALANCE_OPTIONS } from "../tools/balance/options.js";
import { CHECK_OPTIONS } from "../tools/check/options.js";
import { type OptionTable, withDefaults } from "../tools/common/options.js";
import { MARK_OPTIONS } from "../tools/mark/options.js";
import { MUTATE_OPTIONS } from "../tools/mutate/options.js";
import { ODDS_OPTIONS } from "../tools/odds/options.js";
import { SCHEMA_OPTIONS } from "../tools/schema/options.js";
import { SIMULATE_OPTIONS } from "../tools/simulate/options.js";
import { SOLVE_OPTIONS } from "../tools/solve/options.js";
import { TEST_OPTIONS } from "../tools/test/options.js";
import { referFlags, watchFlags } from "./flag-mistakes.js";
import type { Flags } from "./game-flags.js";
import { INVALID, OK, reportError, type Status, type Streams, useStreams, write } from "./output.js";
import { addFlags, repeated } from "./tool-flags.js";

/** Imports the code that runs a command. */
type Load<Given = never> = () => Promise<{ run(target: never, flags: Given): Status | Promise<Status> }>;

/** `action` makes commander's handler for a command. */
function addCommands(program: Command, action: (load: Load, table?: OptionTable) => () => Promise<void>): void {
  /** Adds a command that loads a game. */
  const command = (usage: string, description: string): Command =>
    program
      .command(usage)
      .description(description)
      .option("--mod <mod>", "lay a mod over the game, by name or path; may be repeated", repeated)
      .option("--set <path=value>", "change a variable, TABLE.KEY.FIELD or KIND.FIELD; may be repeated", repeated);

  /** Adds a tool's command, whose flags come from the tool's table. */
  const tool = <T extends OptionTable>(usage: string, description: string, table: T, load: Load<Flags<T>>): Command =>
    addFlags(command(usage, description), table).action(action(load, table));

  command("run <scenarios...>", "Play scenarios or saves, print their transcripts, and check what they expect")
    .option("--seed <seed>", "use this seed in place of the scenario's")
    .option("--current", "for a save: use today's content, and name the first step that goes differently")
    .option("--why", "explain each move from the rules")
    .option("--json", "print the result as JSON")
    .action(action(() => import("./commands/run.js")));

  tool(
    "test [paths...]",
    "Run every scenario under the paths (default: scenarios) against its golden file",
    TEST_OPTIONS,
    () => import("./commands/test.js"),
  );

  tool(
    "mutate <game>",
    "Make small wrong changes to the rules, and list those that no scenario notices",
    MUTATE_OPTIONS,
    () => import("./commands/mutate.js"),
  );

  tool(
    "mark [paths...]",
    "Mark programs by what they print for the scenarios under the paths (default: scenarios)",
    MARK_OPTIONS,
    () => import("./commands/mark.js"),
  );

  tool(
    "check [games...]",
    "Validate games (default: all under content), and each mod on its game",
    CHECK_OPTIONS,
    () => import("./commands/check.js"),
  );

  command("play [game]", "Play at a prompt, or from piped commands")
    .option("--seed <seed>", "the seed of the game's chance (default: a new one, which is shown)")
    .option("--bot <bot>", "a computer player, which moves whenever it has a move")
    .option("--against <bot>", "take one seat, and let this bot play all the others")
    .option("--as <seat>", "take this seat, and see only what it sees (default with --against: the first)")
    .option("--save <file>", "save the game there after every move")
    .option("--resume <file>", "go on with a saved game, and keep saving to its file")
    .action(action(() => import("./play/play.js")));

  tool(
    "balance <game>",
    "Say in sentences whether the game is fair, with the command behind each answer",
    BALANCE_OPTIONS,
    () => import("./commands/balance.js"),
  );

  const simulate = tool(
    "simulate <game>",
    "Let bots play many games, and report how they went",
    SIMULATE_OPTIONS,
    () => import("./commands/simulate.js"),
  );

  const solve = tool(
    "solve <game>",
    "Find a shortest way to make a formula true, or to reach an ending",
    SOLVE_OPTIONS,
    () => import("./commands/solve.js"),
  );

  const odds = tool(
    "odds <game>",
    "Work out exactly how a game goes, by following every draw and every choice of the bots",
    ODDS_OPTIONS,
    () => import("./commands/odds.js"),
  );

  program
    .command("workbench [games...]")
    .description("Write one page in which to edit, play, test and balance games (default: all under content)")
    .option("--mod <mod>", "start with this mod switched on, by name or path; may be repeated", repeated)
    .option("--out <file>", "the page to write", "workbench.html")
    .option("--play-only", "write a page for play alone, to send to a friend")
    .option("--against <who>", "with --play-only: the opponent, as easy, fair, hard, a bot's name or friends")
    .option("--as <seat>", "with --play-only: the seat that the player takes")
    .option("--set <path=value>", "with --play-only: answer a question, or change a value; may be repeated", repeated)
    .action(action(() => import("./commands/workbench.js")));

  program
    .command("new <dir>")
    .description("Start a project of your own, with a game, scenarios and editor settings")
    .option("--from <game>", "start from a copy of this game, in place of a small starter game")
    .action(action(() => import("./commands/new.js")));

  tool(
    "schema <game>",
    "Print the JSON Schema of a game's files, its own kinds' rows included",
    SCHEMA_OPTIONS,
    () => import("./commands/schema.js"),
  );

  program
    .command("lsp")
    .description("Be the language server of an editor, such as Neovim or Helix")
    .option("--stdio", "talk over standard input and output, as it does anyway")
    .action(action(() => import("./commands/lsp.js")));

  for (const one of [solve, odds]) referFlags(one, simulate);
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
  addCommands(program, (load, table = {}) => async (...args: unknown[]) => {
    const called = args.at(-1) as Command;
    try {
      const warnings = flagChecks.get(called)?.();
      const [target] = expandPatterns(called);
      const flags = { ...called.opts(), ...withDefaults(table, called.opts()) };
      status = await (await load()).run(target as never, flags as never);
      if (warnings && called.opts().strict) status = INVALID;
    } catch (error) {
      status = reportError(error, called.opts().json);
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
