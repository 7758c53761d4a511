/** Checks lists of effects, and gives statements. An effect with an error is reported and left out. */

import {
  type BranchDeclaration,
  type EffectDeclaration,
  keysOf,
  type NamedFormula,
  namesOf,
} from "../../content/declarations.js";
import type { Expression } from "../../model/expression.js";
import type { Branch, Statement } from "../../model/statement.js";
import { BOOL } from "../../model/types.js";
import { suggestedAt } from "../../problems/advice.js";
import { textAt } from "../../problems/place.js";
import { CheckError } from "../../problems/problems.js";
import { type Rewrite, rewrite, type SourceText, type Span, spanText, whole } from "../../problems/source-text.js";
import { suggestion } from "../../problems/suggest.js";
import { quote } from "../../problems/words.js";
import { parseLoopHead, parseStatement } from "../../syntax/parse.js";
import { reject } from "../../syntax/syntax.js";
import type { Context } from "../context.js";
import type { Globals } from "../data/globals.js";
import { checkFormula, checkMessage, checkText, inDependencyOrder } from "../formulas/formulas.js";
import { checkListEdit, isListEdit, LIST_CHANGES } from "../formulas/lists.js";
import { checkClause } from "../formulas/loops.js";
import { type Call, type Checker, localMeaning, type Meaning } from "../formulas/scope.js";
import { checkName } from "../names.js";
import { checkAssignment } from "./assignments.js";
import { inferLetTypes, type LetDraft } from "./let-types.js";
import { checkAudience } from "./seats.js";

/** The meaning of a name whose definition has an error. A formula that uses it fails with no second message. */
const BROKEN: Meaning = {
  read() {
    throw new CheckError();
  },
};

/** What to write in place of other languages' jumps. */
const JUMP_ADVICE = new Map([
  ["break", "There is no 'break'. Use 'while', with a test that says when to go on, such as 'while: not found'."],
  ["continue", "There is no 'continue'. Put the rest of the loop's effects under an 'if'."],
  ["return", "There is no 'return'. Put the rest of the effects under an 'if', or in 'outcomes'."],
]);

export function checkLoopHead(checker: Checker, head: SourceText): ReturnType<typeof checkClause> {
  const clause = parseLoopHead(head);
  const [filter] = clause.filters;
  if (!filter) return checkClause(checker, clause);
  const hint = `Write 'if: ${spanText(filter.at)}' under 'for'.`;
  return reject("formula-syntax", filter.at, "a loop's test goes on a line of its own", hint);
}

export class StatementChecker {
  private readonly context: Context;

  constructor(
    private readonly globals: Globals,
    private readonly callRoutine: (call: Call, when: "run" | "later") => Statement,
  ) {
    this.context = globals.context;
  }

  /** Checks a `do`, and then its `say`. */
  branch(checker: Checker, { key, effects, say, to }: BranchDeclaration): Branch {
    if (to && !say) {
      const message = "'to' says who hears a 'say', and there is none beside it";
      const hint = "Put it beside the 'say' that it is for. It does not apply to those in 'do'.";
      this.context.problems.add({ code: "missing-key", at: to, message, hint, missing: "say" });
    }
    const statements = this.effects(checker, effects);
    return {
      key,
      statements: say ? [...statements, ...this.effects(checker, [{ is: "say", text: say, to }])] : statements,
    };
  }

  /** Checks an `if`, which may draw at random. */
  test(checker: Checker, { test, whole: all }: BranchDeclaration): Expression | undefined {
    const checked = test && this.context.attempt(test, () => checkFormula(checker, test, BOOL));
    if (test && !checked) this.context.skippedTexts.push(textAt(all));
    return checked;
  }

  /** Checks a `let`. It gives the statements, and a checker for `rest`, the lists of effects that see the new names. */
  lets(
    outer: Checker,
    entries: readonly NamedFormula[],
    rest: ReadonlyArray<readonly EffectDeclaration[]>,
  ): [Statement[], Checker] {
    const { context } = this;
    const names = new Map<string, Meaning>();
    const checker = outer.with(names);
    const siblings = keysOf(entries);
    const ordered = inDependencyOrder(context, entries, (name) => outer.scope.find(name)?.read !== undefined);
    const locals: LetDraft[] = [];
    const statements = ordered.flatMap(({ key, value: written }): Statement[] => {
      const value = this.checkLetName(key) && context.attempt(written, () => checkFormula(checker, written));
      const local = value && { ...context.local(key.text, value.type, whole(key)), isLet: true };
      names.set(key.text, local ? localMeaning(local) : BROKEN);
      if (!local) return [];
      context.lets.set(key, siblings);
      locals.push(local);
      return [{ is: "let", at: whole(written), local, value }];
    });
    inferLetTypes(checker, locals, rest);
    return [statements, checker];
  }

  private checkLetName(key: SourceText): boolean {
    const { problems } = this.context;
    const variable = this.globals.variables.get(key.text);
    if (!variable) return checkName(problems, key);
    const message = `a 'let' cannot hide the state variable ${quote(key.text)}`;
    const hint = `To change the variable, write '${key.text} = ...' in 'do'. Otherwise choose another name.`;
    const notes = [
      { at: key, message: "the 'let' is here" },
      { at: variable.key, message: "the variable is here" },
    ];
    problems.addUnlessModded({ code: "duplicate", message, hint }, notes);
    return false;
  }

  private effects(outer: Checker, effects: readonly EffectDeclaration[]): Statement[] {
    let checker = outer;
    return effects.flatMap((effect, i) => {
      if (effect.is !== "let") return this.effect(checker, effect) ?? [];
      const [statements, inner] = this.lets(checker, effect.names, [effects.slice(i + 1)]);
      checker = inner;
      return statements;
    });
  }

  private effect(checker: Checker, effect: Exclude<EffectDeclaration, { is: "let" }>): Statement | undefined {
    switch (effect.is) {
      case "text":
        return this.attempt(effect.text, (text) => this.statement(checker, text));
      case "say":
        return this.say(checker, effect.text, effect.to);
      case "later":
        return this.attempt(effect.text, (text) => this.later(checker, text));
      case "while": {
        const test = this.test(checker, effect.body);
        const body = this.branch(checker, effect.body);
        return test && { is: "while", at: whole(body.key), test, body };
      }
      case "if": {
        const test = this.test(checker, effect.body);
        const body = this.branch(checker, effect.body);
        const otherwise = effect.otherwise && this.branch(checker, effect.otherwise);
        return test && { is: "if", at: whole(body.key), test, body, otherwise };
      }
      case "for": {
        const [clause, inner] = this.attempt(effect.head, (text) => checkLoopHead(checker, text)) ?? [];
        const empty = effect.empty && this.branch(checker, effect.empty);
        if (!clause || !inner) {
          this.context.skippedTexts.push(textAt(effect.body.whole));
          return undefined;
        }
        const filter = this.test(inner, effect.body);
        const body = this.branch(inner, effect.body);
        return { is: "for", at: whole(body.key), clause: { ...clause, filter }, body, empty };
      }
    }
  }

  private say(checker: Checker, text: SourceText, audience: SourceText | undefined): Statement | undefined {
    const message = checkMessage(this.context, checker, text);
    const to = audience && checkAudience(this.context, checker, audience, "to");
    return message && { is: "say", at: message.at, message, to };
  }

  private attempt<T>(written: SourceText, check: (text: SourceText) => T): T | undefined {
    return this.context.attempt(written, () => checkText(written, check));
  }

  private later(checker: Checker, written: SourceText): Statement {
    const { at, target, change } = parseStatement(written);
    if (!change && target.is === "call" && target.callee.is === "name")
      return this.callRoutine({ name: target.callee.name, at, args: target.args, checker }, "later");
    const hint = this.bracketsAdvice(at) ?? "Put the effect in a routine, and queue that: 'later: routine(arguments)'.";
    return reject("not-allowed-here", at, "'later' takes a call of a routine", hint);
  }

  private bracketsAdvice(at: Span): Rewrite | undefined {
    const isRoutine = namesOf(this.context.declarations.routines).includes(spanText(at));
    return isRoutine ? rewrite(at, `${spanText(at)}()`, "To call the routine, add brackets:") : undefined;
  }

  private statement(checker: Checker, written: SourceText): Statement {
    const { at, target, change } = parseStatement(written);
    if (change) return checkAssignment(checker, target, change, at);
    if (target.is === "call" && target.callee.is === "name") {
      return this.callRoutine({ name: target.callee.name, at, args: target.args, checker }, "run");
    }
    if (target.is === "call" && target.callee.is === "member") {
      const { name, at: nameAt } = target.callee.member;
      const call = { name: spanText(target.callee.at), at, args: target.args, checker };
      if (isListEdit(name)) return checkListEdit(checker.check(target.callee.of), name, call);
      const value = name === "pop" ? checker.check(target) : undefined;
      if (value?.is === "pop") return { is: "discard", at, value };
      const list = spanText(target.callee.of.at);
      const instead = { reverse: "reversed", shuffle: "shuffled" }[name];
      const hint =
        name === "sort"
          ? `Write ${list} = sorted(${list}), or sorted(${list}, KEY), where 'it' is the item.`
          : typeof instead === "string"
            ? rewrite(at, `${list} = ${instead}(${list})`)
            : suggestedAt(nameAt, suggestion(/^(push|add)$/.test(name) ? "append" : name, LIST_CHANGES));
      reject("unknown-name", nameAt, `${quote(name)} is not a way to change a list`, hint);
    }
    const link = target.is === "comparison" && target.links[0].operator === "==" ? target.links[0] : undefined;
    const hint = link
      ? rewrite(link.at, "=", "To change a value, write one '=':")
      : (this.bracketsAdvice(at) ??
        JUMP_ADVICE.get(spanText(at)) ??
        "An effect is an assignment, a change to a list such as append, a routine's call, or 'say: TEXT'.");
    return reject("not-allowed-here", at, "this changes nothing, so it is not an effect", hint);
  }
}
