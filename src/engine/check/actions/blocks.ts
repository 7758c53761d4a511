/** Checks blocks, each with the triggers that follow it, and checks calls of routines. */

import { type BlockDeclaration, type BranchDeclaration, namesOf } from "../../content/declarations.js";
import type { Parameter } from "../../model/expression.js";
import { BUILT_IN_REFUSALS } from "../../model/model.js";
import type { Block, Outcome, RoutineLink, Statement, Trigger } from "../../model/statement.js";
import { bodyOf, nodesIn } from "../../model/walk.js";
import { didYouMean, suggestedAt } from "../../problems/advice.js";
import { LIMITS } from "../../problems/limits.js";
import { textAt } from "../../problems/place.js";
import { likeliest, suggestion } from "../../problems/suggest.js";
import { quote } from "../../problems/words.js";
import { reject } from "../../syntax/syntax.js";
import type { Context } from "../context.js";
import type { Globals } from "../data/globals.js";
import { readTakes } from "../data/types.js";
import type { CallLink } from "../formulas/call-graph.js";
import { checkArguments } from "../formulas/calls.js";
import type { Call, Checker, Meaning } from "../formulas/scope.js";
import { checkLabel, checkName } from "../names.js";
import { withMover } from "./seats.js";
import { StatementChecker } from "./statements.js";
import { type PlacedTrigger, placeTriggers } from "./triggers.js";

/** Checks that exactly one outcome has no `if`, and gives the outcomes with that one last. */
function inOrder({ problems }: Context, { key: owner, outcomes }: BlockDeclaration): BranchDeclaration[] {
  for (const { key } of outcomes) checkLabel(problems, key, Object.keys(BUILT_IN_REFUSALS));
  const fallbacks = outcomes.filter(({ test }) => !test);
  if (outcomes.length > 0 && fallbacks.length !== 1) {
    const count = fallbacks.length === 0 ? "every one has" : `${fallbacks.length} have none`;
    const message = `exactly one outcome of ${owner.text} must have no 'if', but ${count}`;
    const last = fallbacks.at(-1);
    const near = last && likeliest(last.key.text, namesOf(outcomes.filter((other) => other !== last)));
    const hint = near ? didYouMean(last.key, near) : "It is the outcome when no other holds, and is tried last.";
    const notes = last
      ? fallbacks.map(({ key }) => ({ at: key, message: "this one has no 'if' either" }))
      : outcomes.map(({ key, test }) => ({ at: test ?? key, message: "this has an 'if' too" }));
    problems.addAmong({ code: "bad-definition", message, hint }, notes);
  }
  return [...outcomes.filter(({ test }) => test), ...fallbacks];
}

function checkLetCount({ problems, edition }: Context, block: Block): void {
  const lets = nodesIn(bodyOf(block)).filter(({ is }) => is === "let");
  if (lets.length <= LIMITS.letNames || !edition.limitsNames) return;
  const message = `with this, ${block.name} passes the limit of ${LIMITS.letNames} 'let' names`;
  problems.error("limit", lets[LIMITS.letNames].at.written, message, "Move some of its effects to a routine.");
}

interface Routine {
  readonly declaration: BlockDeclaration;
  readonly link: CallLink;
  /** Its arguments are checked apart from its body, which a `later` inside that body cannot wait for. */
  readonly signature: CallLink;
  readonly queued: RoutineLink;
}

export class BlockChecker {
  readonly statements: StatementChecker;
  /** The name of each outcome, such as `attack.missed`, indexed by id. Those of views and the opening have no name. */
  readonly outcomeNames: Array<string | undefined> = [];
  private readonly context: Context;
  private readonly triggers: ReadonlyMap<string, readonly PlacedTrigger[]>;
  private readonly routines = new Map<string, Routine>();

  constructor(private readonly globals: Globals) {
    const { context } = globals;
    this.context = context;
    this.statements = new StatementChecker(globals, (call, when) => this.call(call, when));
    this.triggers = placeTriggers(context);
    for (const declaration of context.declarations.routines) {
      const { key } = declaration;
      if (!checkName(context.problems, key, ["opening"])) continue;
      const link = { name: key.text, at: key };
      const signature = { ...link, addsNoDepth: true };
      this.routines.set(key.text, { declaration, link, signature, queued: { name: key.text } });
    }
  }

  /** Checks every routine, used or not. */
  checkRoutines(): Block[] {
    const { problems, skippedTexts } = this.context;
    return [...this.routines.values()].flatMap((known) => {
      const routine = problems.attempt(() => this.routine(known));
      known.queued.routine = routine;
      if (!routine) skippedTexts.push(textAt(known.declaration.whole));
      return routine ?? [];
    });
  }

  check(
    role: Block["role"],
    declaration: BlockDeclaration,
    takes: readonly Parameter[],
    outer: Checker = this.globals.checker,
  ): Block {
    const { key } = declaration;
    const name = key.text;
    const lists = [declaration, ...declaration.outcomes].map(({ effects }) => effects);
    const [lets, checker] = this.statements.lets(outer.with(takes), declaration.lets, lists);
    const statements = [...lets, ...this.statements.branch(checker, declaration).statements];
    const written = inOrder(this.context, declaration).map((outcome) => ({
      name: outcome.key.text,
      test: this.statements.test(checker, outcome),
      ...this.statements.branch(checker, outcome),
      isWritten: true,
    }));
    const own = written.length > 0 ? written : [{ name: "done", key, statements: [], isWritten: false }];
    const triggers = (role === "view" || role === "guess" ? [] : (this.triggers.get(name) ?? [])).flatMap(
      (placed): Trigger[] => {
        const { after } = placed;
        const outcomes = own.flatMap((outcome, i) =>
          after.has(name) || after.has(`${name}.${outcome.name}`) ? [i] : [],
        );
        const trigger = this.context.problems.attempt(() => this.trigger(placed, checker));
        return trigger ? [{ ...trigger, outcomes }] : [];
      },
    );
    const outcomes = own.map((outcome): Outcome => {
      const isCounted = role === "action" || role === "routine";
      return { ...outcome, id: this.outcomeNames.push(isCounted ? `${name}.${outcome.name}` : undefined) - 1 };
    });
    const block = { role, name, key, takes, statements, outcomes, triggers };
    checkLetCount(this.context, block);
    return block;
  }

  private takesOf({ declaration, signature }: Routine): Parameter[] {
    return this.context.calls.checkOnce(signature, () => readTakes(this.context, declaration.takes));
  }

  private routine(known: Routine): Block {
    return this.context.calls.checkOnce(known.link, () =>
      this.check("routine", known.declaration, this.takesOf(known)),
    );
  }

  private trigger({ declaration, sees, hasMover }: PlacedTrigger, host: Checker): Omit<Trigger, "outcomes"> {
    const { key } = declaration;
    return this.context.calls.checkOnce({ name: key.text, at: key, addsNoDepth: true }, () => {
      const names = sees.flatMap((name): Array<[string, Meaning]> => {
        const meaning = host.scope.find(name);
        return meaning ? [[name, meaning]] : [];
      });
      const outer = hasMover ? withMover(this.context, this.globals.checker) : this.globals.checker;
      const checker = outer.with(new Map(names));
      return { test: this.statements.test(checker, declaration), ...this.statements.branch(checker, declaration) };
    });
  }

  private call(call: Call, when: "run" | "later"): Statement {
    const { name, at, checker } = call;
    const known = this.routines.get(name);
    if (known && when === "later")
      return { is: "later", at, link: known.queued, args: checkArguments(call, this.takesOf(known)) };
    if (known) {
      const routine = this.routine(known);
      return { is: "run", at, routine, args: checkArguments(call, routine.takes) };
    }
    const nameAt = { ...at, end: at.written.text.indexOf("(", at.start + 1) };
    const hint = namesOf(this.context.declarations.actions).includes(name)
      ? `${quote(name)} is an action. Move what both need to a routine.`
      : checker.scope.find(name, true)
        ? `${quote(name)} only gives a value. Assign it to something, or name it with 'let'.`
        : suggestedAt(nameAt, suggestion(name, this.routines.keys()));
    return reject("unknown-name", nameAt, `there is no routine ${quote(name)}`, hint, name);
  }
}
