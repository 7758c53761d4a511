/**
 * How a tool declares its options. Each tool has one table of them, in its `options.ts`. The command line's flags and
 * help, and the library's types and checks, are made from that table. The workbench's form takes its defaults and bounds
 * from it. The command line loads every table as it starts, so a table must not import its tool's work.
 */
import { suggest } from "../../engine/problems/suggest.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { quote } from "../../engine/problems/words.js";
import { checkOneOrSeveral, isRecord, type ValueType, wrongArgument } from "./value-types.js";

export interface Option {
  readonly type: ValueType<unknown>;
  /** What `--help` calls the flag's value, such as "<n>". A flag without one is a switch. */
  readonly takes?: string;
  readonly help?: string;
  readonly default?: unknown;
  /** What the workbench's form starts with, if that is not `default`. */
  readonly formDefault?: unknown;
  /** The only texts that the flag accepts. */
  readonly choices?: readonly string[];
  /** The flag may be given several times, and the library takes one value or an array. */
  readonly repeats?: true;
  readonly required?: true;
  /** The library does not have this option, because it only says how to print or where to write. */
  readonly cliOnly?: true;
}

/** A key is the option's name in the library. Its flag is that name after `--`. */
export type OptionTable = Readonly<Record<string, Option>>;

type ValueOf<One extends Option> = ReturnType<One["type"]["check"]>;

/** What a caller of the library may hand in. An editor shows the comment above each entry of the table. */
export type OptionsOf<Table extends OptionTable> = {
  readonly [Name in keyof Table as Table[Name] extends { cliOnly: true } | { required: true } ? never : Name]?:
    | ValueOf<Table[Name]>
    | (Table[Name] extends { repeats: true } ? ReadonlyArray<ValueOf<Table[Name]>> : never);
} & {
  readonly [Name in keyof Table as Table[Name] extends { required: true } ? Name : never]: ValueOf<Table[Name]>;
};

/** What a tool is handed: the defaults are filled in, and an option that repeats is always an array. */
export type Resolved<Table extends OptionTable> = {
  readonly [Name in keyof Table]: Table[Name] extends { repeats: true }
    ? ReadonlyArray<ValueOf<Table[Name]>>
    : ValueOf<Table[Name]> | (Table[Name] extends { default: unknown } | { required: true } ? never : undefined);
};

export function withDefaults<Table extends OptionTable>(table: Table, given: object): Resolved<Table> {
  const entries = Object.entries(table).map(([name, option]) => {
    const value = Reflect.get(given, name) ?? option.default;
    return [name, option.repeats ? [value ?? []].flat() : value];
  });
  return Object.fromEntries(entries);
}

/** Checks the options that the library's function `caller` was handed. It throws a UsageError for a bad one. */
export function readOptions<Table extends OptionTable>(caller: string, table: Table, given: unknown): Resolved<Table> {
  // `paths.map(runScenario)` hands in an index, which does no harm.
  const options = typeof given === "number" ? {} : given;
  if (!isRecord(options)) throw wrongArgument(`${caller}: the options`, "an object", options);
  const names = Object.keys(table).filter((name) => !table[name].cliOnly);
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`${caller}: there is no option ${quote(unknown)}. ${suggest(unknown, names) ?? ""}`.trim());
  for (const name of names) {
    const { type, repeats, required } = table[name];
    if (options[name] === undefined && !required) continue;
    if (repeats) checkOneOrSeveral(type, options[name], `${caller}: ${name}`);
    else type.check(options[name], `${caller}: ${name}`);
  }
  return withDefaults(table, options);
}
