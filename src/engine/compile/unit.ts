/**
 * A compilation unit, which collects the generated functions and the table of constants that they use. In generated
 * code, `m` is the machine, and `N`, `O` and `L` are its numbers, objects and locals.
 *
 * The code is plain: it has a function for each rule, block and loop, and leaves inlining to the JavaScript engine.
 */
import type { Expression, Local, LoopClause, Rule } from "../model/expression.js";
import type { Stored } from "../model/facts.js";
import type { Statement } from "../model/statement.js";
import type { Bounds, Value } from "../model/types.js";
import type { ModelNode } from "../model/walk.js";
import { getOrAdd } from "../problems/groups.js";
import type { Span } from "../problems/source-text.js";
import * as helpers from "../runtime/helpers.js";
import type { Machine } from "../runtime/machine.js";
import type { Site } from "../runtime/probe.js";
import type { StateLayout } from "../runtime/state-layout.js";
import { type Code, type Fragment, joinCode, js, makeFunction, NO_CODE } from "./code.js";

/**
 * What code is compiled for. `play` builds every message, and keeps its locals in the machine, so that a fault can show
 * their values. `probed` also reports to a probe. `quiet` does neither, for speed. `setup` works out `sets`.
 */
export type Mode = "play" | "probed" | "quiet" | "setup";

/**
 * Whom code runs for. The `rules` see everything. A `seat`'s bots, views and legal moves may read only what it sees,
 * and its `guess` may change only what it does not. A rule or a routine is compiled once for each access that calls it.
 */
export type Access = "rules" | "seat" | "guess";

/** The code to run before a loop, at the start and the end of each turn, and after the last. */
export type LoopCode = Readonly<Record<"before" | "turn" | "end" | "after", Code>>;

/** Adds a tool's own code to that of an unoptimised game. Ordinary play has none. */
export interface Instrument {
  expression(unit: Unit, node: Expression, compile: () => Code): Code;
  statements(unit: Unit, statements: readonly Statement[], compile: (statement: Statement) => Code): Code[];
  /** A `while` has no `clause`. If `owner` is given, `result` is all that the loop carries from turn to turn. */
  loop(unit: Unit, clause?: LoopClause, owner?: ModelNode, result?: Code): LoopCode;
}

const MOST_ON_STACK = 128;

/**
 * V8 takes `m` and the constants as fixed, and inlines the helpers, only in code that has been bound to one machine. So
 * this many machines each get their own copy of quiet code, and any more share one. A number in a comment keeps V8 from
 * seeing that two copies are the same.
 */
const OWN_COPIES = 4;
let copiesMade = 0;

/** The JavaScript variables of the function that is being written. */
class FunctionScope {
  readonly declared = new Set<Local>();
  /** The locals that it reads from the function around it. */
  readonly captured = new Set<Local>();
  readonly temporaries = new Map<string, Code>();
  depth = 0;
  used = 0;
}

export class Unit {
  readonly sites: Site[] = [];
  /** What the invariants read. Only a change to one of these calls for another check. */
  readByInvariants: ReadonlySet<Stored> = new Set();
  /** The range of each local, where that is known. */
  readonly ranges = new Map<Local, Bounds>();
  /** The values of each loop's variable that goes over a constant list. */
  readonly possibleValues = new Map<Local, readonly Value[]>();
  /** The value that an unrolled loop's variable has in the copy that is being compiled. */
  readonly unrolledValues = new Map<Local, Value>();
  /** The loops whose results are cached, as formulas/cache.ts describes. */
  cachedLoops: ReadonlySet<unknown> = new Set();
  /** The rules and routines that no match runs. They have no sites, so coverage does not ask for them. */
  unplayed: ReadonlySet<unknown> = new Set();
  /** If this is set, rules are compiled elsewhere, and this gives a rule's function. */
  findRule: ((machine: Machine, rule: Rule) => unknown) | undefined;
  /** Extra formulas whose values the probe is told. */
  watched: ReadonlySet<Expression> | undefined;
  instrument: Instrument | undefined;
  access: Access = "rules";
  /** Whether any formula of the game calls `pop`. */
  hasPops = false;
  /** The `let` names that some effect changes. Nothing is known of their ranges, and each has a list of its own. */
  changedLets: ReadonlySet<Local> = new Set();
  /** The operands that must be copied as they are read, if they are lists, because a later operand pops. */
  readonly operandsToCopy = new Set<unknown>();
  /** The operands that their statement has worked out already, and the variables that hold them. */
  readonly evaluated = new Map<Expression, Code>();
  private readonly constants = new Map<unknown, Code>();
  private readonly memos = new Map<string, Map<object, Code>>();
  private readonly declarations: Code[] = [];
  private readonly waiting: Array<() => void> = [];
  private names = 0;
  private scope = new FunctionScope();

  constructor(
    readonly layout: StateLayout,
    readonly mode: Mode,
    private readonly compileExpression: (unit: Unit, expression: Expression) => Code,
  ) {}

  /** Compiles an expression to code that can be the operand of any operator. */
  expression(expression: Expression): Code {
    const plain = (): Code => this.compileExpression(this, expression);
    const code =
      this.evaluated.get(expression) ??
      this.nested(() => this.instrument?.expression(this, expression, plain) ?? plain());
    if (!this.watched?.has(expression)) return code;
    return this.watch(() => ({ is: "hidden", label: "formula", at: expression.at.written, expression }), code);
  }

  /** Compiles a node that is inside another. Nodes at one depth share temporaries, so that stack frames stay small. */
  nested<T>(write: () => T): T {
    const { scope } = this;
    const { used } = scope;
    scope.depth++;
    scope.used = 0;
    const result = write();
    scope.depth--;
    scope.used = used;
    return result;
  }

  withAccess<T>(access: Access, write: () => T): T {
    const outer = this.access;
    this.access = access === "seat" && this.layout.model.secrets.size === 0 ? "rules" : access;
    const result = write();
    this.access = outer;
    return result;
  }

  /** Names a temporary variable for the current node. The nodes inside it never change that variable. */
  temporary(): Code {
    const name = js`t${this.scope.depth}_${this.scope.used++}`;
    this.scope.temporaries.set(String(name), name);
    return name;
  }

  /** Names a constant, which may be any value. The code gets it from a table, so that no text enters the source. */
  constant(value: unknown): Code {
    return getOrAdd(this.constants, value, () => js`k${this.constants.size}`);
  }

  value(value: Value): Code {
    return typeof value === "number" || typeof value === "boolean" ? js`${value}` : this.constant(value);
  }

  /** Compiles something the first time that it is asked for, and gives the same code after that. */
  once(what: string, owner: object, write: () => Code): Code {
    const memo = getOrAdd(this.memos, what, () => new Map());
    return getOrAdd(memo, owner, write);
  }

  /** Names a value that is made once for each machine, such as a cache. */
  perMachine(code: Code): Code {
    const name = js`a${this.names++}`;
    this.declarations.push(js`const ${name} = ${code};`);
    return name;
  }

  call(helper: keyof typeof helpers, ...args: Fragment[]): Code {
    // biome-ignore lint/performance/noDynamicNamespaceImportAccess: generated code may need any of them
    return js`${this.constant(helpers[helper])}(${joinCode(args)})`;
  }

  /** Compiles the counting of loop turns or calls against the limit on work. */
  spend(turns: Fragment, at: Span): Code {
    return js`((m.work -= ${turns}) < 0 && ${this.call("tooMuchWork", this.constant(at))})`;
  }

  /** Declares a local in the current function, and gives the place to assign it. */
  declare(local: Local, range?: Bounds): Code {
    if (range) this.ranges.set(local, range);
    this.scope.declared.add(local);
    return this.local(local);
  }

  local(local: Local): Code {
    if (this.keepsLocals) return js`L[${local.id}]`;
    if (!this.scope.declared.has(local)) this.scope.captured.add(local);
    return js`v${local.id}`;
  }

  /**
   * Defines a function and gives its name. Its body is compiled later, so that a long chain of calls takes no stack.
   */
  define(parameters: readonly Local[], body: () => Fragment, extra: readonly Code[] = []): Code {
    const name = js`f${this.names++}`;
    const { access } = this;
    this.waiting.push(() => this.withAccess(access, () => this.write(name, parameters, extra, body)));
    return name;
  }

  /** Moves some statements to a function of their own. It takes, as `args`, the locals that they read from this one. */
  outline(body: () => Fragment): { name: Code; args: Code[] } {
    const name = js`f${this.names++}`;
    return { name, args: this.write(name, [], [], body).map((local) => this.local(local)) };
  }

  /** Wraps an expression so that a probe can watch it. */
  watch(site: () => Site, code: Code): Code {
    if (this.mode !== "probed") return code;
    return this.call("leave", js`m`, this.call("enter", js`m`, this.site(site())), code);
  }

  /** Wraps statements so that a probe can watch them. They must not `return` or `break`. */
  watchStatements(site: () => Site, code: Fragment): Code {
    if (this.mode !== "probed") return js`${code}`;
    const name = this.site(site());
    return js`${this.call("enter", js`m`, name)};\n${code}\n${this.call("leave", js`m`, name)};`;
  }

  /** Finishes the unit. The result makes the functions for one machine, and gives the value of `exported`. */
  link<Exports>(exported: Code): (machine: Machine) => Exports {
    for (const write of this.waiting) write();
    const constants = [...this.constants.values()].map((name, i) => js`const ${name} = K[${i}];`);
    const source = js`${constants}
return function (m) {
const N = m.numbers, O = m.objects, L = m.locals;
${this.declarations}
return ${exported};
};`;
    const values = [...this.constants.keys()];
    const make = (code: Code) => makeFunction([js`K`], code)(values) as (machine: Machine) => Exports;
    if (this.mode !== "quiet") return make(source);
    let [bind, machines] = [make(js`${source} // ${copiesMade++}`), 0];
    return (machine) => {
      if (machines > 0 && machines <= OWN_COPIES) bind = make(js`${source} // ${copiesMade++}`);
      machines++;
      return bind(machine);
    };
  }

  get keepsLocals(): boolean {
    return this.mode === "play" || this.mode === "probed";
  }

  private site(site: Site): Code {
    this.sites.push(site);
    return this.constant(site);
  }

  /** Writes a function, and gives the locals that it reads from outside, which become its last parameters. */
  private write(name: Code, parameters: readonly Local[], extra: readonly Code[], body: () => Fragment): Local[] {
    const outer = this.scope;
    const scope = new FunctionScope();
    this.scope = scope;
    const places = parameters.map((local) => this.declare(local));
    const code = body();
    this.scope = outer;
    const named = (local: Local): Code => js`v${local.id}`;
    const own = this.keepsLocals ? [] : [...scope.declared].slice(parameters.length).map(named);
    const variables = [...own, ...scope.temporaries.values()];
    const taken = [...[...parameters, ...scope.captured].map(named), ...extra];
    const stores = this.keepsLocals ? parameters.map((local, i) => js`${places[i]} = ${named(local)};`) : [];
    const declared = variables.length > 0 ? js`var ${joinCode(variables)};` : NO_CODE;
    // No function can call itself, so one with very many variables keeps them in a closure, where they take no stack.
    this.declarations.push(
      variables.length > MOST_ON_STACK
        ? js`const ${name} = (() => { ${declared} return function (${joinCode(taken)}) {\n${stores}\n${code}\n}; })();`
        : js`function ${name}(${joinCode(taken)}) { ${declared}\n${stores}\n${code}\n}`,
    );
    return [...scope.captured];
  }
}
