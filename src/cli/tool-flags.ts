/** Makes a command's flags from its tool's table of options. */
import { type Command, InvalidArgumentError, Option } from "commander";
import type { OptionTable } from "../tools/common/options.js";
import type { ValueType } from "../tools/common/value-types.js";

/** Collects the values of a flag that may be repeated. */
export function repeated(value: unknown, earlier: readonly unknown[] = []): unknown[] {
  return [...earlier, value];
}

function parseAs({ parse, wanted }: ValueType<unknown>, text: string): unknown {
  const value = parse ? parse(text) : text;
  if (value === undefined) throw new InvalidArgumentError(`It must be ${wanted}.`);
  return value;
}

export function addFlags(command: Command, table: OptionTable): Command {
  for (const [key, option] of Object.entries(table)) {
    // The key `firstSeed` is the flag `--first-seed`, which commander hands back as `firstSeed`.
    const name = key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    const { type, takes, help, choices, repeats, required = false } = option;
    const flag = new Option(takes ? `--${name} ${takes}` : `--${name}`, help).makeOptionMandatory(required);
    // Commander would take `--no-given` for the opposite of a flag `--given`.
    flag.negate = false;
    if (choices) flag.choices(choices);
    else if (repeats) flag.argParser((text, earlier?: unknown[]) => repeated(parseAs(type, text), earlier));
    else if (type.parse) flag.argParser((text) => parseAs(type, text));
    // This puts the default in `--help`. Commander would add to a default that is an array, so those are filled in later.
    if (takes && !Array.isArray(option.default)) flag.default(option.default);
    command.addOption(flag);
  }
  return command;
}
