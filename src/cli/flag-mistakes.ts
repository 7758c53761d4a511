/**
 * Finds the mistakes in flags that commander lets pass. It goes by how each flag is declared, so it works for every
 * command.
 */
import { type Command, Option } from "commander";
import { UsageError } from "../engine/problems/usage-error.js";
import { printable, quote } from "../engine/problems/words.js";
import { errorColours, warn } from "./output.js";

/**
 * `--help` calls a path that may be new `<file>` or `<dir>`. An empty name of a game or a mod is reported by the
 * loader.
 */
const PATH = /^(file|dir)$/;

/** Commander takes the word after a flag as its value, even if that word is the next flag. */
const FLAG = /^(--|-[hV]$)/;

function warnOfRepeat(flag: string, values: readonly string[]): void {
  const message = `${flag} takes one value, so only the last is used: ${quote(values[values.length - 1])}`;
  warn(`${errorColours.yellow("warning:")} ${printable(message)}`);
}

/**
 * Makes `solve --games 9` say that `--games` belongs to `simulate`. Commander would suggest a flag that only looks
 * alike.
 */
export function referFlags(command: Command, owner: Command): void {
  for (const flag of owner.options) {
    if (command.options.some(({ long }) => long === flag.long)) continue;
    command.addOption(new Option(`${flag.long} [value]`).hideHelp());
    command.on(`option:${flag.name()}`, () =>
      command.error(`error: ${flag.long} belongs to '${owner.name()}', and '${command.name()}' does not take it`),
    );
  }
}

/**
 * Records each value that a command's flags are given. It returns a function that checks them, and counts its warnings.
 */
export function watchFlags(command: Command, argv: readonly string[]): () => number {
  const given = command.options.flatMap((option) => {
    if (!option.required) return [];
    const values: string[] = [];
    command.on(`option:${option.name()}`, (value: string) => values.push(value));
    return [{ option, values }];
  });
  return () => {
    for (const { option, values } of given) {
      const flag = values.find((value) => FLAG.test(value) && argv.includes(value));
      if (flag === undefined) continue;
      throw new UsageError(
        `${option.long} has no value, as ${flag} is a flag. Write ${option.flags}, or ${option.long}=${flag} if you mean that.`,
      );
    }
    const empty = given.find(({ option, values }) => values.at(-1) === "" && PATH.test(option.flags.split(/[<>]/)[1]));
    if (empty) throw new UsageError(`${empty.option.long} is empty. Write ${empty.option.flags}, or leave it out.`);
    const blank = command.registeredArguments.find((one, i) => command.args[i] === "" && PATH.test(one.name()));
    if (blank) throw new UsageError(`<${blank.name()}> is empty. Write its name.`);
    const twice = given.filter(
      ({ option, values }) => values.length > 1 && !Array.isArray(command.getOptionValue(option.attributeName())),
    );
    const bots = twice.find(({ option }) => option.flags.endsWith("<bot>"));
    if (bots) throw new UsageError(`there are ${bots.values.length} bots for one place. Give one ${bots.option.long}.`);
    for (const { option, values } of twice) warnOfRepeat(`--${option.name()}`, values);
    return twice.length;
  };
}
