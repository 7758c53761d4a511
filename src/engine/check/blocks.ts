/** Checks blocks, each with the triggers that follow it, and the calls of routines. */
import { child, type Entry, entriesAt, type Mapping, type Node, type Scalar } from "../../content/nodes.js";
import { Checker } from "../../formula/check.js";
import { type Call, type Meaning, Scope } from "../../formula/scope.js";
import { kept } from "../../formula/term.js";
import { suggest } from "../../problems/suggest.js";
import { quote } from "../../problems/words.js";
import { reject } from "../../syntax/syntax.js";
import { BUILT_IN_REFUSALS } from "../refusals.js";
import { type Block, compileBlock, type Outcome, sharedBlock } from "./block.js";
import type { Callee } from "./calls.js";
import type { Context } from "./context.js";
import { guarded } from "./control.js";
import { type Parameter, readTakes } from "./declarations.js";
import { type Effect, effect, sequence, watched } from "./effect.js";
import { Effects } from "./effects.js";
import type { Globals } from "./globals.js";
import { checkLabel, checkName } from "./names.js";
import { calling, checkArguments, specialised } from "./rule-calls.js";
import { declareTriggers, type Trigger } from "./triggers.js";

type Role = "action" | "routine" | "view" | "opening";

export class Blocks {
  readonly effects: Effects;
  /** `NAME.OUTCOME` by id. Views and the opening have none worth counting. */
  readonly outcomeNames: Array<string | undefined> = [];
  private readonly context: Context;
  private readonly triggers: ReadonlyMap<string, readonly Trigger[]>;
  private readonly routines = new Map<string, () => Block>();

  constructor(private readonly globals: Globals) {
    const { context } = globals;
    this.context = context;
    this.effects = new Effects(globals, (call) => this.call(call));
    this.triggers = declareTriggers(context);
    for (const { key, value } of entriesAt(context.root, "routines")) {
      if (!checkName(context.problems, key, ["opening"])) continue;
      const callee: Callee = { name: key.text, at: key };
      const check = (): Block => this.check("routine", key, value, readTakes(context, child(value, "takes")));
      this.routines.set(key.text, () => context.calls.need(callee, check));
    }
  }

  /** Checks every routine, used or not. */
  checkRoutines(): Block[] {
    return [...this.routines.values()].flatMap((check) => this.context.problems.attempt(check) ?? []);
  }

  check(role: Role, key: Scalar, node: Node | undefined, takes: readonly Parameter[]): Block {
    const name = key.text;
    const { checker, effect: lets } = this.effects.lets(this.globals.checker.with(takes), child(node, "let"));
    const body = sequence([lets, this.effects.doAndSay(checker, node)]);
    const written = this.inOrder(key, entriesAt(node, "outcomes"));
    const own = (written.length > 0 ? written : [undefined]).map((entry) => {
      const outcome = entry?.key.text ?? "done";
      const label = role === "view" ? `view ${name}` : entry ? `outcome ${name}.${outcome}` : `${role} ${name}`;
      const site = { is: "branch", label, at: entry?.key ?? key } as const;
      const test = entry && this.effects.condition(checker, entry.value);
      const effects = this.effects.doAndSay(checker, entry?.value);
      return { name: outcome, test, effect: role === "opening" ? effects : watched(effects, () => site) };
    });
    const triggers = (role === "view" ? [] : (this.triggers.get(name) ?? [])).flatMap((trigger) => {
      const checked = this.context.problems.attempt(() => this.trigger(trigger, checker));
      return checked ? [{ after: trigger.after, effect: checked }] : [];
    });
    const outcomes = own.map((outcome): Outcome => {
      const full = `${name}.${outcome.name}`;
      const following = triggers.filter(({ after }) => after.has(name) || after.has(full));
      const id = this.outcomeNames.push(role === "action" || role === "routine" ? full : undefined) - 1;
      return { ...outcome, id, effect: sequence([outcome.effect, ...following.map((trigger) => trigger.effect)]) };
    });
    const { draws, assigns } = sequence([
      body,
      ...outcomes.map(({ test, effect: then }) => effect([test, then], then.compile)),
    ]);
    return { name, at: key, takes, body, outcomes, draws, assigns };
  }

  /** The outcomes with the one that has no `if` last. */
  private inOrder(owner: Scalar, outcomes: Array<Entry<Mapping>>): Array<Entry<Mapping>> {
    const { problems } = this.context;
    for (const { key } of outcomes) checkLabel(problems, key, Object.keys(BUILT_IN_REFUSALS));
    const fallbacks = outcomes.filter(({ value }) => !value.entries.has("if"));
    if (outcomes.length > 0 && fallbacks.length !== 1) {
      const count = fallbacks.length === 0 ? "every one has" : `${fallbacks.length} have none`;
      const message = `exactly one outcome of ${owner.text} must have no 'if', but ${count}`;
      const last = (fallbacks.length > 0 ? fallbacks : outcomes).at(-1) as Entry;
      const near = suggest(
        last.key.text,
        outcomes.filter((other) => other !== last).map(({ key }) => key.text),
      );
      const hint =
        near?.startsWith("Did") && fallbacks.length > 0
          ? near
          : "It is the outcome when no other holds, and is tried last.";
      const notes = fallbacks.map(({ key }) => ({ at: key, message: "this one has no 'if' either" }));
      const conditions = outcomes.map(({ key, value }) => ({
        at: child(value, "if") ?? key,
        message: "this has an 'if' too",
      }));
      problems.addAmong({ code: "bad-definition", message, hint }, notes.length > 0 ? notes : conditions);
    }
    return [...outcomes.filter((outcome) => !fallbacks.includes(outcome)), ...fallbacks];
  }

  private trigger({ key, node, sees }: Trigger, host: Checker): Effect {
    return this.context.calls.need({ name: key.text, at: key, weightless: true }, () => {
      const { world, scope } = this.globals.checker;
      const names = new Map(
        [...sees].flatMap((name): Array<[string, Meaning]> => {
          const meaning = host.scope.find(name);
          return meaning ? [[name, meaning]] : [];
        }),
      );
      const checker = new Checker(world, new Scope(names, scope));
      const label = `trigger ${key.text}`;
      const test = this.effects.condition(checker, node);
      const body = watched(this.effects.doAndSay(checker, node), () => ({ is: "branch", label, at: key }));
      return test ? guarded(test, label, body) : body;
    });
  }

  private call(call: Call): Effect {
    const { name, at, checker } = call;
    const check = this.routines.get(name);
    if (!check) {
      const isAction = child(child(this.context.root, "actions"), name) !== undefined;
      const hint = isAction
        ? `${quote(name)} is an action. Move what both need to a routine.`
        : checker.scope.find(name, true)
          ? `${quote(name)} only gives a value. Assign it to something, or name it with 'let'.`
          : suggest(name, this.routines.keys());
      reject(
        "unknown-name",
        { ...at, end: at.written.text.indexOf("(") },
        `there is no routine ${quote(name)}`,
        hint,
        name,
      );
    }
    this.context.used.add(`routine ${name}`);
    const routine = check();
    const args = checkArguments(call, routine.takes).map(kept);
    const through = { draws: routine.draws && at, assigns: routine.assigns && at };
    return effect([...args, through], (compiler) => {
      const codes = args.map((arg) => compiler.code(arg));
      if (!compiler.specialises) return calling(routine.takes, codes, sharedBlock(compiler, routine), at);
      const [body, cells, left] = specialised(compiler, routine.takes, codes, () => compileBlock(compiler, routine));
      return cells.length === 0 && compiler.runsOnce ? body : calling(cells, left, body, at);
    });
  }
}
