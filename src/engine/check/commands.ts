/** Actions and views. */

import { child, type Entry, entriesAt, keysAt, type Mapping, scalarAt } from "../../content/nodes.js";
import type { Term } from "../../formula/term.js";
import { aType } from "../../formula/types.js";
import { textAt } from "../../problems/place.js";
import { CheckError } from "../../problems/problems.js";
import { fold, quote } from "../../problems/words.js";
import { spanText } from "../../problems/written.js";
import { reject } from "../../syntax/syntax.js";
import { BUILT_IN_REFUSALS } from "../refusals.js";
import type { Block } from "./block.js";
import type { Blocks } from "./blocks.js";
import { type Parameter, readTakes } from "./declarations.js";
import { type Effect, watched } from "./effect.js";
import { noDraws } from "./formulas.js";
import type { Globals } from "./globals.js";
import { checkLabel, checkUnique } from "./names.js";

export interface Refusal {
  readonly name: string;
  readonly test: Term;
  readonly say: Effect;
}

export interface Command extends Block {
  readonly isView: boolean;
  readonly help?: string;
  readonly refusals: readonly Refusal[];
  /** Set for an action that the engine makes itself. */
  readonly auto?: Term;
}

/** The form in which commands' names are compared. */
export function commandKey(name: string): string {
  return fold(name).replaceAll("-", "_");
}

/** Legal moves must be listable, so an argument has only so many values. */
function checkListable({ key, type, bounds }: Parameter): void {
  if (["entity", "enum", "bool"].includes(type.is)) return;
  if (type.is === "int" && bounds && Number.isFinite(bounds.max - bounds.min)) return;
  const message = type.is === "int" ? "a command's int needs a min and a max" : `a command cannot take ${aType(type)}`;
  const hint = "So that its moves can be listed, it takes a kind, an enum, bool, or { type: int, min: 1, max: 6 }.";
  throw new CheckError({ code: "bad-definition", at: key, message, hint });
}

function checkCommand(
  globals: Globals,
  blocks: Blocks,
  { key, value: node }: Entry<Mapping>,
  isView: boolean,
): Command {
  const { context } = globals;
  const { problems } = context;
  if (/^:|[\s'"]/.test(key.text)) {
    problems.error(
      "bad-name",
      key,
      `${quote(key.text)} cannot be typed as a command`,
      "Use one word; join words with _.",
    );
  } else checkLabel(problems, key, isView ? [] : ["opening"]);
  const takes = readTakes(context, child(node, "takes"));
  for (const parameter of takes) problems.attempt(() => checkListable(parameter));
  const checker = globals.checker.with(takes);
  const block = blocks.check(isView ? "view" : "action", key, node, takes);
  const refuse = entriesAt(node, "refuse");
  const outcomes = keysAt(node, "outcomes");
  checkUnique(problems, { outcome: outcomes, refusal: keysAt(node, "refuse") });
  const refusals = refuse.flatMap(({ key: name, value }) => {
    checkLabel(problems, name, [...Object.keys(BUILT_IN_REFUSALS), ...(outcomes.length > 0 ? [] : ["done"])]);
    const test = blocks.effects.condition(checker, value, (term) => noDraws(term, "a refusal"));
    const site = { is: "branch", label: `refusal ${key.text}.${name.text}`, at: name } as const;
    const say = watched(blocks.effects.doAndSay(checker, value), () => site);
    return test ? [{ name: name.text, test, say }] : [];
  });
  const auto = blocks.effects.condition(globals.checker, node, (term) => noDraws(term, "'auto'"), "auto");
  const autoKey = node.entries.get("auto")?.key;
  for (const other of autoKey ? ["takes", "refuse"].flatMap((name) => node.entries.get(name)?.key ?? []) : []) {
    const report = {
      code: "bad-definition",
      message: `an automatic action cannot have '${other.text}'`,
      hint: "Put the condition in 'auto'.",
    } as const;
    problems.addAmong(report, [
      { at: other, message: `'${other.text}' is here` },
      { at: autoKey ?? key, message: "'auto' is here" },
    ]);
  }
  if (isView) {
    problems.attempt(() => {
      const { assigns } = noDraws(block, "a view");
      if (assigns)
        reject(
          "not-allowed-here",
          assigns,
          `${spanText(assigns)} changes the game, which a view may not`,
          "Make it an action.",
        );
    });
  }
  return { ...block, isView, help: scalarAt(node, "help")?.text, refusals, auto };
}

/** The actions, then the views. */
export function checkCommands(globals: Globals, blocks: Blocks): Command[] {
  const { context } = globals;
  const { root, problems } = context;
  const [actions, views] = [entriesAt(root, "actions"), entriesAt(root, "views")];
  checkUnique(problems, { action: keysAt(root, "actions"), view: keysAt(root, "views") }, commandKey);
  checkUnique(problems, { action: keysAt(root, "actions"), routine: keysAt(root, "routines") });
  return [...actions, ...views].flatMap((entry, i) => {
    const command = context.define(entry.key, () => checkCommand(globals, blocks, entry, i >= actions.length));
    if (!command) context.unread.push(textAt(entry.value));
    return command ?? [];
  });
}
