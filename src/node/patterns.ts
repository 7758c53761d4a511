/** Windows shells hand a pattern such as `class/*` to the program as it was typed, so it is expanded here. */
import { isAbsolute } from "node:path";
import type { Command } from "commander";
import { escapePath, globSync } from "tinyglobby";
import { UsageError } from "../engine/problems/usage-error.js";
import { byCodePoint, counted, quote } from "../engine/problems/words.js";
import { disk } from "./disk.js";

/** A value is expanded if the command's usage gives it one of these names, which all stand for existing files. */
const EXISTING = /^(scenarios|paths?|dirs|games?|mod)$/;
const WILDCARDS = /([*?]+)/;

/** A word stays as it is if it names a file or matches none, as in a POSIX shell. Only `*` and `?` are special. */
function expand(word: string): string[] {
  if (!WILDCARDS.test(word) || disk.kindOf(word)) return [word];
  const parts = word.replaceAll("\\", "/").split(WILDCARDS);
  const pattern = parts.map((part, i) => (i % 2 === 0 ? escapePath(part) : part)).join("");
  const found = globSync(pattern, {
    absolute: isAbsolute(word),
    caseSensitiveMatch: process.platform !== "win32",
    expandDirectories: false,
    onlyFiles: false,
  });
  return found.length > 0 ? found.map((path) => path.replace(/\/$/, "")).sort(byCodePoint) : [word];
}

function expandValue(value: string | readonly string[]): string | string[] {
  if (typeof value !== "string") return value.flatMap(expand);
  const paths = expand(value);
  if (paths.length > 1) throw new UsageError(`${quote(value)} matches ${counted(paths.length, "path")}. Name one.`);
  return paths[0];
}

/** Expands the patterns in a command's flags in place, and returns its arguments with their patterns expanded. */
export function expandPatterns(command: Command): unknown[] {
  for (const option of command.options) {
    const value = command.getOptionValue(option.attributeName());
    const sort = /<(\w+)(\.\.\.)?>/.exec(option.flags)?.[1] ?? "";
    const isExisting = EXISTING.test(sort) || option.long === "--resume";
    if (value !== undefined && isExisting) command.setOptionValue(option.attributeName(), expandValue(value));
  }
  return command.registeredArguments.map((argument, i) => {
    const value = command.processedArgs[i];
    return value !== undefined && EXISTING.test(argument.name()) ? expandValue(value) : value;
  });
}
