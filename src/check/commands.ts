/** Actions and views. */
import { type CommandDeclaration, keysOf } from "../content/declarations.js";
import type { Expression, Parameter } from "../model/expression.js";
import { findChange } from "../model/facts.js";
import { BUILT_IN_REFUSALS, type Case, type Command, commandKey } from "../model/model.js";
import type { Block } from "../model/statement.js";
import { aType, BOOL } from "../model/types.js";
import { bodyOf } from "../model/walk.js";
import { textAt } from "../problems/place.js";
import type { Problems } from "../problems/problems.js";
import { quote } from "../problems/words.js";
import { spanText } from "../problems/written.js";
import { reject } from "../syntax/syntax.js";
import type { BlockChecker } from "./blocks.js";
import { checkQuery, forbidDraws } from "./formulas.js";
import type { Globals } from "./globals.js";
import { checkLabel, checkUnique } from "./names.js";
import { readTakes } from "./types.js";

/** Legal moves must be listable, so an argument has only so many values. */
function checkListable(problems: Problems, { key, type, bounds }: Parameter): void {
  if (["entity", "enum", "bool"].includes(type.is)) return;
  if (type.is === "int" && bounds && Number.isFinite(bounds.max - bounds.min)) return;
  const message = type.is === "int" ? "a command's int needs a min and a max" : `a command cannot take ${aType(type)}`;
  const hint = "So that its moves can be listed, it takes a kind, an enum, bool, or { type: int, min: 1, max: 6 }.";
  problems.error("bad-definition", key, message, hint);
}

function checkView(view: Block): void {
  forbidDraws(bodyOf(view), "a view");
  const at = findChange(bodyOf(view));
  if (at)
    reject("not-allowed-here", at, `${spanText(at)} changes the game, which a view may not`, "Make it an action.");
}

function checkAuto({ context, checker }: Globals, { auto, commandKeys }: CommandDeclaration): Expression | undefined {
  if (!auto) return undefined;
  for (const at of commandKeys) {
    const message = `an automatic action cannot have '${at.text}'`;
    context.problems.addAmong({ code: "bad-definition", message, hint: "Put the condition in 'auto'." }, [
      { at, message: `'${at.text}' is here` },
      { at: auto.key, message: "'auto' is here" },
    ]);
  }
  return checkQuery(context, checker, auto.value, BOOL, "'auto'");
}

function checkCommand(
  globals: Globals,
  blocks: BlockChecker,
  declaration: CommandDeclaration,
  role: "action" | "view",
): Command {
  const { context } = globals;
  const { problems } = context;
  const { key, outcomes, help } = declaration;
  if (/^:|[\s'"]/.test(key.text)) {
    const message = `${quote(key.text)} cannot be typed as a command`;
    problems.error("bad-name", key, message, "Use one word; join words with _.");
  } else checkLabel(problems, key, role === "view" ? [] : ["opening"]);
  const takes = readTakes(context, declaration.takes);
  for (const parameter of takes) checkListable(problems, parameter);
  const checker = globals.checker.with(takes);
  const block = blocks.check(role, declaration, takes);
  checkUnique(problems, { outcome: keysOf(outcomes), refusal: keysOf(declaration.refusals) });
  const refusals = declaration.refusals.flatMap((refusal): Case[] => {
    checkLabel(problems, refusal.key, [...Object.keys(BUILT_IN_REFUSALS), ...(outcomes.length > 0 ? [] : ["done"])]);
    const test = checkQuery(context, checker, refusal.test, BOOL, "a refusal");
    const branch = blocks.statements.branch(checker, refusal);
    if (!test) context.leftOut.push(textAt(refusal.whole));
    return test ? [{ ...branch, name: refusal.key.text, test }] : [];
  });
  if (role === "view") problems.attempt(() => checkView(block));
  return { ...block, help, refusals, auto: checkAuto(globals, declaration) };
}

/** The actions, then the views. */
export function checkCommands(globals: Globals, blocks: BlockChecker): Command[] {
  const { context } = globals;
  const { actions, views, routines } = context.declarations;
  checkUnique(context.problems, { action: keysOf(actions), view: keysOf(views) }, commandKey);
  checkUnique(context.problems, { action: keysOf(actions), routine: keysOf(routines) });
  return [...actions, ...views].flatMap((declaration, i) => {
    const role = i < actions.length ? "action" : "view";
    const command = context.define(declaration.key, () => checkCommand(globals, blocks, declaration, role));
    if (!command) context.leftOut.push(textAt(declaration.whole));
    return command ?? [];
  });
}
