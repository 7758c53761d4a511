/** Checks actions and views, and the game's own words for built-in refusals. */
import { type CommandDeclaration, keysOf } from "../../content/declarations.js";
import type { Expression } from "../../model/expression.js";
import {
  BUILT_IN_REFUSALS,
  type Case,
  type Command,
  commandKey,
  isBuiltInRefusal,
  type Model,
} from "../../model/model.js";
import { BOOL } from "../../model/types.js";
import { bodyOf } from "../../model/walk.js";
import { textAt } from "../../problems/place.js";
import { quote } from "../../problems/words.js";
import type { Globals } from "../data/globals.js";
import { checkMessage, checkQuery, forbidInView } from "../formulas/formulas.js";
import { checkLabel, checkUnique } from "../names.js";
import { checkCommandTakes } from "./arguments.js";
import type { BlockChecker } from "./blocks.js";
import { reportNoTurn, withAsker, withMover } from "./seats.js";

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
  const { key, outcomes, help, secret } = declaration;
  if (/^:|[\s'"]/.test(key.text)) {
    const message = `${quote(key.text)} cannot be typed as a command`;
    problems.error("bad-name", key, message, "Use one word; join words with _.");
  } else checkLabel(problems, key, role === "view" ? [] : ["opening"]);
  const withSeat = role === "view" ? withAsker : withMover;
  const outer = declaration.auto ? globals.checker : withSeat(context, globals.checker);
  const takes = checkCommandTakes(context, outer, declaration.takes);
  const checker = outer.with(takes);
  const block = blocks.check(role, declaration, takes, outer);
  checkUnique(problems, { outcome: keysOf(outcomes), refusal: keysOf(declaration.refusals) });
  const refusals = declaration.refusals.flatMap((refusal): Case[] => {
    checkLabel(problems, refusal.key, [...Object.keys(BUILT_IN_REFUSALS), ...(outcomes.length > 0 ? [] : ["done"])]);
    const test = checkQuery(context, checker, refusal.test, BOOL, "a refusal");
    const branch = blocks.statements.branch(checker, refusal);
    if (!test) context.skippedTexts.push(textAt(refusal.whole));
    return test ? [{ ...branch, name: refusal.key.text, test }] : [];
  });
  if (role === "view") problems.attempt(() => forbidInView(bodyOf(block)));
  if (secret) reportNoTurn(context, secret, "secret");
  return { ...block, isSecret: secret !== undefined, help, refusals, auto: checkAuto(globals, declaration) };
}

/** Checks all commands, and gives the actions followed by the views. */
export function checkCommands(globals: Globals, blocks: BlockChecker): Command[] {
  const { context } = globals;
  const { actions, views, routines } = context.declarations;
  checkUnique(context.problems, { action: keysOf(actions), view: keysOf(views) }, commandKey);
  checkUnique(context.problems, { action: keysOf(actions), routine: keysOf(routines) });
  return [...actions, ...views].flatMap((declaration, i) => {
    const role = i < actions.length ? "action" : "view";
    const command = context.define(declaration.key, () => checkCommand(globals, blocks, declaration, role));
    if (!command) context.skippedTexts.push(textAt(declaration.whole));
    return command ?? [];
  });
}

export function checkMessages({ context, checker }: Globals): Model["messages"] {
  return new Map(
    context.declarations.messages.flatMap(({ key, value }) => {
      const message = checkMessage(context, checker, value);
      return message && isBuiltInRefusal(key.text) ? [[key.text, message] as const] : [];
    }),
  );
}
