/** Lists of effects. */

import {
  child,
  entriesOf,
  itemsAt,
  keyOf,
  type Mapping,
  type Node,
  type Scalar,
  scalarAt,
} from "../../content/nodes.js";
import { Checker } from "../../formula/check.js";
import { checkTurn } from "../../formula/loops.js";
import { type Call, type Meaning, Scope } from "../../formula/scope.js";
import { cellTerm, kept, type Term } from "../../formula/term.js";
import { BOOL } from "../../formula/types.js";
import { textAt } from "../../problems/place.js";
import { CheckError } from "../../problems/problems.js";
import { suggest } from "../../problems/suggest.js";
import { quote } from "../../problems/words.js";
import { rewrite, spanText } from "../../problems/written.js";
import { parseLoopHead, parseStatement } from "../../syntax/parse.js";
import { reject } from "../../syntax/syntax.js";
import { checkAssignment, checkListChange } from "./changes.js";
import type { Context } from "./context.js";
import { guarded, letEffect, loopEffect } from "./control.js";
import { type Effect, sequence, watched } from "./effect.js";
import { attempt, checkFormula, inOrderOfNeed } from "./formulas.js";
import type { Globals } from "./globals.js";
import { checkName } from "./names.js";
import { checkSay } from "./say.js";

/** The keys that may stand beside the one that gives an effect its form. */
const FORMS: Readonly<Record<string, readonly string[]>> = {
  for: ["if", "do", "say", "empty"],
  if: ["do", "say", "else"],
  let: [],
  say: [],
};

export interface Lets {
  readonly effect: Effect;
  readonly checker: Checker;
  readonly names: ReadonlyMap<string, Meaning>;
}

export class Effects {
  private readonly context: Context;

  constructor(
    private readonly globals: Globals,
    private readonly callRoutine: (call: Call) => Effect,
  ) {
    this.context = globals.context;
  }

  /** A node's `do`, then its `say`. What has a problem is reported and left out. */
  doAndSay(checker: Checker, node: Node | undefined): Effect {
    const message = scalarAt(node, "say");
    const body = this.list(checker, itemsAt(node, "do"));
    const say = message && attempt(this.context, message, () => checkSay(checker, message));
    return say ? sequence([body, say]) : body;
  }

  condition(checker: Checker, node: Node, check: (term: Term) => Term = (term) => term, key = "if"): Term | undefined {
    const written = scalarAt(node, key);
    return written && attempt(this.context, written, () => check(checkFormula(checker, written, BOOL)));
  }

  lets(outer: Checker, node: Node | undefined): Lets {
    const { context } = this;
    const names = new Map<string, Meaning>();
    const checker = new Checker(outer.world, new Scope(names, outer.scope));
    const entries = entriesOf<Scalar>(node);
    const siblings = entries.map(({ key }) => key);
    const ordered = inOrderOfNeed(context, entries, (name) => outer.scope.find(name)?.read !== undefined);
    const effects = ordered.flatMap(({ key, value }) => {
      const term = this.letName(key) ? attempt(context, value, () => kept(checkFormula(checker, value))) : undefined;
      if (!term) {
        names.set(key.text, { read: () => giveUp() });
        return [];
      }
      const cell = context.layout.cell(key.text, term.type);
      const use = context.lets.get(key) ?? { used: false, siblings };
      context.lets.set(key, use);
      names.set(key.text, {
        read(at) {
          use.used = true;
          return cellTerm(cell, at);
        },
      });
      return [letEffect(cell, term, value)];
    });
    return { effect: sequence(effects), checker, names };
  }

  private letName(key: Scalar): boolean {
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

  private list(outer: Checker, items: readonly Node[]): Effect {
    let checker = outer;
    const effects = items.flatMap((item): Effect | [] => {
      if (item.is === "scalar") return attempt(this.context, item, () => this.statement(checker, item)) ?? [];
      const node = item as Mapping;
      const form = this.context.problems.attempt(() => formOf(node));
      if (form === "for") return this.loop(checker, node) ?? [];
      if (form === "if") return this.branch(checker, node) ?? [];
      if (form === "say") return this.doAndSay(checker, node);
      const lets = this.lets(checker, child(node, "let"));
      ({ checker } = lets);
      return lets.effect;
    });
    return sequence(effects);
  }

  private statement(checker: Checker, written: Scalar): Effect {
    const { at, target, change } = parseStatement(written);
    if (change) return checkAssignment(this.globals, checker, target, change, at);
    if (target.is === "call" && target.callee.is === "name") {
      return this.callRoutine({ name: target.callee.name, at, args: target.args, checker });
    }
    if (target.is === "call" && target.callee.is === "member") {
      const { name, at: nameAt } = target.callee.member;
      if (name === "append" || name === "remove")
        return checkListChange(this.globals, checker, target.callee, target.args, at);
      const hint = suggest(/^(push|add|insert)$/.test(name) ? "append" : name, ["append", "remove"]);
      reject("unknown-name", nameAt, `${quote(name)} is not a way to change a list`, hint);
    }
    const link = target.is === "comparison" && target.links[0].operator === "==" ? target.links[0] : undefined;
    const isRoutine = child(child(this.context.root, "routines"), spanText(at)) !== undefined;
    const hint = link
      ? rewrite(link.at, "=", "To change a value, write one '=':")
      : isRoutine
        ? rewrite(at, `${spanText(at)}()`, "To call the routine, add brackets:")
        : "An effect is an assignment, an append or remove, a routine's call, or 'say: TEXT'.";
    return reject("not-allowed-here", at, "this changes nothing, so it is not an effect", hint);
  }

  /** The effects under a key, as a branch that play may or may not reach. */
  private arm(checker: Checker, node: Mapping, key: "else" | "empty"): Effect | undefined {
    if (!node.entries.has(key)) return undefined;
    return watched(this.list(checker, itemsAt(node, key)), () => ({
      is: "branch",
      label: `'${key}' branch`,
      at: keyOf(node, key),
    }));
  }

  private branch(checker: Checker, node: Mapping): Effect | undefined {
    const test = this.condition(checker, node);
    const then = watched(this.doAndSay(checker, node), () => ({
      is: "branch",
      label: "'if' branch",
      at: keyOf(node, "if"),
    }));
    const otherwise = this.arm(checker, node, "else");
    return test && guarded(test, "if", then, otherwise);
  }

  private loop(checker: Checker, node: Mapping): Effect | undefined {
    const head = scalarAt(node, "for") as Scalar;
    const checked = attempt(this.context, head, () => {
      const clause = parseLoopHead(head);
      const [filter] = clause.filters;
      if (filter)
        reject(
          "formula-syntax",
          filter.at,
          "a loop's test goes on a line of its own",
          `Write 'if: ${spanText(filter.at)}' under 'for'.`,
        );
      return checkTurn(checker, clause);
    });
    const empty = this.arm(checker, node, "empty");
    if (!checked) {
      this.context.unread.push(textAt(node));
      return undefined;
    }
    const [{ cell, source }, inner] = checked;
    const test = this.condition(inner, node);
    const body = watched(this.doAndSay(inner, node), () => ({
      is: "branch",
      label: "body of 'for'",
      at: keyOf(node, "for"),
    }));
    return loopEffect(cell, kept(source), test, body, empty);
  }
}

function giveUp(): never {
  throw new CheckError();
}

function formOf(node: Mapping): string {
  const form = Object.keys(FORMS).find((key) => node.entries.has(key));
  const stray = entriesOf(node).find(({ key }) => key.text !== form && !FORMS[form ?? "say"].includes(key.text))?.key;
  if (stray) {
    const needs = { else: "an 'if' with no 'for'", empty: "a 'for'", do: "an 'if' or a 'for'" }[stray.text];
    const message = needs
      ? `'${stray.text}' goes only with ${needs}`
      : `'${stray.text}' cannot share an item with '${form}'`;
    const other = stray.text === "else" && form === "for" ? "For when no item runs, write 'empty'." : undefined;
    const hint = needs
      ? "Line it up under that key, with no dash of its own."
      : "Give it an item of its own, with a dash.";
    throw new CheckError({ code: "unknown-key", at: stray, message, hint: other ?? hint });
  }
  const acts = form === "let" || ["do", "say", "else", "empty"].some((key) => node.entries.has(key));
  if (form && acts) return form;
  const hint = "Add 'do' or 'say', lined up under it, with no dash.";
  throw new CheckError({
    code: "missing-key",
    at: keyOf(node, form ?? ""),
    message: `this ${form ? quote(form) : "effect"} does nothing`,
    hint,
  });
}
