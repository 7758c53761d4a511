import type { Meaning } from "../check/formulas/scope.js";
import { type CheckedGame, checkGame } from "../check/game.js";
import { Evaluator } from "../compile/evaluator.js";
import { canPatch, patchProgram } from "../compile/patch.js";
import { compileGame, type Program } from "../compile/program.js";
import type { Mode } from "../compile/unit.js";
import { type Definition, Merger } from "../content/merge/definition.js";
import type { Setting } from "../content/merge/settings.js";
import { type Mapping, withEntries, without } from "../content/nodes.js";
import { readDeclarations } from "../content/read-declarations.js";
import { CURRENT_EDITION, type Edition } from "../model/edition.js";
import type { Expression } from "../model/expression.js";
import type { Stored } from "../model/facts.js";
import { type Command, commandKey, type Model } from "../model/model.js";
import { makesSecretCopies } from "../model/secret-copies.js";
import { aType, BOOL, isNumeric, type Type } from "../model/types.js";
import { showValue } from "../model/values.js";
import { optimize } from "../optimize/optimize.js";
import { getOrAdd } from "../problems/groups.js";
import type { Problem } from "../problems/problem.js";
import { ContentError, contentError, Problems } from "../problems/problems.js";
import type { SourceText } from "../problems/source-text.js";
import { StateLayout } from "../runtime/state-layout.js";
import { applySets } from "./apply-sets.js";
import { withSeatsWorkedOut } from "./seats-formula.js";

interface Prepared {
  readonly checked: CheckedGame;
  readonly layout: StateLayout;
  /** For a mutant, the game that it was made from. The code of the rules that did not change is reused. */
  readonly original?: CompiledGame;
}

function prepare(definition: Definition, problems: Problems, edition: Edition): Prepared {
  const checked = checkGame(readDeclarations(definition.root, problems), problems, undefined, edition);
  const columns = applySets(checked.model, problems);
  const model = withSeatsWorkedOut(checked.model, columns, problems);
  checked.lint();
  problems.throwIfAny();
  return { checked: { ...checked, model }, layout: new StateLayout(model, columns) };
}

/** Drops the panels that a mod has spoilt, as they would be errors in a save or a page, where the game stands alone. */
function withSoundPanels(definition: Definition, { panels }: Model): Definition {
  const layout = definition.root.entries.get("layout");
  if (layout?.value.is !== "map" || layout.value.entries.size === panels.length) return definition;
  const spoilt = [...layout.value.entries.keys()].filter((name) => !panels.some(({ key }) => key.text === name));
  return { ...definition, root: withEntries(definition.root, { ...layout, value: without(layout.value, ...spoilt) }) };
}

/** A checked game, compiled for each mode when that is first needed. Any number of matches can share it. */
export class CompiledGame {
  readonly definition: Definition;
  readonly model: Model;
  readonly layout: StateLayout;
  readonly warnings: readonly Problem[];
  /** The actions and views that a player can send, by `commandKey`. */
  readonly commands: ReadonlyMap<string, Command>;
  /** The seats' names, in order. There are none in a game with no `turn`. */
  readonly seatNames: readonly string[];
  private readonly checked: CheckedGame;
  private readonly original: CompiledGame | undefined;
  private readonly programs = new Map<Mode, Program>();
  private hasSecretCopies: boolean | undefined;
  readonly evaluator: Evaluator;

  /** If the game has errors, or `problems` already holds some, this throws a ContentError with them all. */
  constructor(
    definition: Definition,
    problems: Problems = new Problems(),
    edition: Edition = CURRENT_EDITION,
    { checked, layout, original }: Prepared = prepare(definition, problems, edition),
  ) {
    const { model } = checked;
    this.definition = withSoundPanels(definition, model);
    this.checked = checked;
    this.model = model;
    this.layout = layout;
    this.original = original;
    this.evaluator = new Evaluator(this.layout);
    const { seats } = model;
    this.seatNames = seats?.values.map((seat) => showValue(seat, seats.type)) ?? [];
    this.warnings = problems.list();
    this.commands = new Map(
      model.commands.flatMap((command) => (command.auto ? [] : [[commandKey(command.name), command]])),
    );
  }

  /** A game with no `turn` has one seat. */
  get seatCount(): number {
    return this.seatNames.length || 1;
  }

  /** Whether copies' numbers are kept from seats until the game ends. copy-numbers.ts says why. */
  get hidesCopyNumbers(): boolean {
    this.hasSecretCopies ??= this.layout.copies.size > 0 && makesSecretCopies(this.model);
    return this.hasSecretCopies;
  }

  program(mode: Mode): Program {
    return getOrAdd(this.programs, mode, () => {
      const { original, layout } = this;
      if (original && mode === "play") return patchProgram(original.program(mode), original.model, layout);
      return compileGame(mode === "quiet" ? optimize(layout) : layout, mode);
    });
  }

  /** Checks a formula that only looks at the game. It gives nothing if it reported a problem. */
  check(written: SourceText, problems: Problems, type?: Type): Expression | undefined {
    return problems.attempt(() => this.checked.checkOutside(written, type));
  }

  /** Like `check`, but it throws a ContentError. */
  formula(written: SourceText, type?: Type, knowsWinner = false, it?: Meaning): Expression {
    const problems = new Problems();
    const formula = problems.attempt(() => this.checked.checkOutside(written, type, knowsWinner, it));
    if (!formula) throw new ContentError(problems.list());
    return formula;
  }

  /** Like `formula`, for a goal or a metric. It also knows `winner`, as text, unless the game has such a name. */
  question(written: SourceText, type?: Type): Expression {
    return this.formula(written, type, true);
  }

  /** Like `question`, for a number, or a bool that counts as 0 or 1. The caller may give `it` a meaning. */
  measure(at: SourceText, it?: Meaning): Expression {
    const formula = this.formula(at, undefined, true, it);
    if (isNumeric(formula.type) || formula.type === BOOL) return formula;
    const message = `this is ${aType(formula.type)}, where a number or a bool is needed`;
    throw contentError({ code: "wrong-type", at, message });
  }

  /**
   * This game with parts of its model replaced, and its state laid out as before. The new parts may change only what
   * the old ones could. It throws a ContentError if `sets` or `seats` then fail.
   */
  rewritten(rewrite: <Part>(part: Part) => Part, alsoInState: readonly Stored[] = []): CompiledGame {
    const changed = rewrite(this.model);
    const problems = new Problems();
    const hasSameData = changed.setters === this.model.setters && changed.tables === this.model.tables;
    const columns = hasSameData ? this.layout.columns : applySets(changed, problems);
    const model = withSeatsWorkedOut(changed, columns, problems);
    problems.throwIfAny();
    const changing = new Set([...this.layout.addresses.keys(), ...alsoInState].map(rewrite));
    const layout = new StateLayout(model, columns, { changing, copied: this.layout.copies.keys() });
    const checkOutside: CheckedGame["checkOutside"] = (...args) => rewrite(this.checked.checkOutside(...args));
    const original = alsoInState.length === 0 && canPatch(this.model, model) ? this : undefined;
    const checked = { ...this.checked, model, checkOutside };
    return new CompiledGame(this.definition, problems, model.edition, { checked, layout, original });
  }

  /** This game with other values for some variables or fields, and the mods that say so. */
  with(settings: readonly Setting[]): { game: CompiledGame; mods: Mapping[] } {
    if (settings.length === 0) return { game: this, mods: [] };
    const { edition } = this.model;
    const problems = new Problems(edition.waived);
    const merger = new Merger(problems, undefined, this.definition);
    const mods = settings.flatMap((setting) => merger.addSetting(setting) ?? []);
    return { game: new CompiledGame(merger.finish(), problems, edition), mods };
  }
}
