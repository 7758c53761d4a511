/** Lists of effects to statements. What has a problem is reported and left out. */
import {
  type BranchDeclaration,
  type EffectDeclaration,
  keysOf,
  type NamedFormula,
  namesOf,
} from "../content/declarations.js";
import type { Expression } from "../model/expression.js";
import type { Branch, Statement } from "../model/statement.js";
import { BOOL } from "../model/types.js";
import { textAt } from "../problems/place.js";
import { CheckError } from "../problems/problems.js";
import { suggest } from "../problems/suggest.js";
import { quote } from "../problems/words.js";
import { rewrite, spanText, type Written, whole } from "../problems/written.js";
import { parseLoopHead, parseMessage, parseStatement } from "../syntax/parse.js";
import { reject } from "../syntax/syntax.js";
import { checkAssignment, checkListEdit } from "./changes.js";
import type { Context } from "./context.js";
import { checkTemplate } from "./expressions.js";
import { checkFormula, checkText, forbidDraws, inOrderOfNeed } from "./formulas.js";
import type { Globals } from "./globals.js";
import { checkClause } from "./loops.js";
import { checkName } from "./names.js";
import { type Call, type Checker, localMeaning, type Meaning } from "./scope.js";

/** What a name means whose own problem is reported already. */
const BROKEN: Meaning = {
  read() {
    throw new CheckError();
  },
};

function checkSay(checker: Checker, written: Written): Statement {
  const message = checkTemplate(checker, parseMessage(written));
  forbidDraws([message], "a message");
  return { is: "say", at: message.at, message };
}

function checkLoopHead(checker: Checker, head: Written): ReturnType<typeof checkClause> {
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
    private readonly callRoutine: (call: Call) => Statement,
  ) {
    this.context = globals.context;
  }

  /** A `do`, then its `say`. */
  branch(checker: Checker, { key, effects, say }: BranchDeclaration): Branch {
    const statements = this.effects(checker, effects);
    return {
      key,
      statements: say ? [...statements, ...this.effects(checker, [{ is: "say", text: say }])] : statements,
    };
  }

  /** An `if` that may draw. */
  test(checker: Checker, { test, whole: all }: BranchDeclaration): Expression | undefined {
    const checked = test && this.context.problems.attempt(() => checkFormula(checker, test, BOOL));
    if (test && !checked) this.context.leftOut.push(textAt(all));
    return checked;
  }

  /** Gives the statements, and the checker that sees their names. */
  lets(outer: Checker, entries: readonly NamedFormula[]): [Statement[], Checker] {
    const { context } = this;
    const names = new Map<string, Meaning>();
    const checker = outer.with(names);
    const siblings = keysOf(entries);
    const ordered = inOrderOfNeed(context, entries, (name) => outer.scope.find(name)?.read !== undefined);
    const statements = ordered.flatMap(({ key, value: written }): Statement[] => {
      const value = this.checkLetName(key) && context.attempt(written, () => checkFormula(checker, written));
      const local = value && context.local(key.text, value.type, whole(key));
      names.set(key.text, local ? localMeaning(local) : BROKEN);
      if (!local) return [];
      context.lets.set(key, siblings);
      return [{ is: "let", at: whole(written), local, value }];
    });
    return [statements, checker];
  }

  private checkLetName(key: Written): boolean {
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
    return effects.flatMap((effect) => {
      if (effect.is !== "let") return this.effect(checker, effect) ?? [];
      const [statements, inner] = this.lets(checker, effect.names);
      checker = inner;
      return statements;
    });
  }

  private effect(checker: Checker, effect: Exclude<EffectDeclaration, { is: "let" }>): Statement | undefined {
    switch (effect.is) {
      case "text":
        return this.attempt(effect.text, (text) => this.statement(checker, text));
      case "say":
        return this.attempt(effect.text, (text) => checkSay(checker, text));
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
          this.context.leftOut.push(textAt(effect.body.whole));
          return undefined;
        }
        const filter = this.test(inner, effect.body);
        const body = this.branch(inner, effect.body);
        return { is: "for", at: whole(body.key), clause: { ...clause, filter }, body, empty };
      }
    }
  }

  private attempt<T>(written: Written, check: (text: Written) => T): T | undefined {
    return this.context.attempt(written, () => checkText(written, check));
  }

  private statement(checker: Checker, written: Written): Statement {
    const { at, target, change } = parseStatement(written);
    if (change) return checkAssignment(checker, target, change, at);
    if (target.is === "call" && target.callee.is === "name") {
      return this.callRoutine({ name: target.callee.name, at, args: target.args, checker });
    }
    if (target.is === "call" && target.callee.is === "member") {
      const { name, at: nameAt } = target.callee.member;
      if (name === "append" || name === "remove") return checkListEdit(checker, name, target.callee, target.args, at);
      const hint = suggest(/^(push|add|insert)$/.test(name) ? "append" : name, ["append", "remove"]);
      reject("unknown-name", nameAt, `${quote(name)} is not a way to change a list`, hint);
    }
    const link = target.is === "comparison" && target.links[0].operator === "==" ? target.links[0] : undefined;
    const hint = link
      ? rewrite(link.at, "=", "To change a value, write one '=':")
      : namesOf(this.context.declarations.routines).includes(spanText(at))
        ? rewrite(at, `${spanText(at)}()`, "To call the routine, add brackets:")
        : "An effect is an assignment, an append or remove, a routine's call, or 'say: TEXT'.";
    return reject("not-allowed-here", at, "this changes nothing, so it is not an effect", hint);
  }
}
