/**
 * Works out a layout's formulas for one observation. They run on an engine of their own, so that the match, its
 * warnings and its probe never notice. For a seat they are compiled as a view is, and fault if they read its secrets.
 */
import type { Expression } from "../../model/expression.js";
import type { Value } from "../../model/types.js";
import { getOrAdd } from "../../problems/groups.js";
import { memoize } from "../../problems/memoize.js";
import type { CompiledGame } from "../compiled-game.js";
import { copiedRowsOf, withoutCopyNumbers } from "../copy-numbers.js";
import { Engine } from "../engine.js";
import type { Observable, Observation } from "../observation.js";

type Compiled = ReturnType<Engine["compilePanels"]>;

const spareOf = memoize(
  (game: CompiledGame) => ({ engine: new Engine(game, "play"), compiled: new Map<boolean, Compiled>() }),
  new WeakMap(),
);

export class PanelFormulas {
  readonly engine: Engine;
  /** The seat that `it` is. For an onlooker, that is the seat to move. */
  readonly seat: number;
  private readonly compiled: Compiled;
  private readonly copiedRows: readonly string[];

  constructor(
    match: Observable,
    readonly observation: Observation,
  ) {
    const { game, turn } = match.engine;
    const { engine, compiled } = spareOf(game);
    const seesAll = observation.seat === undefined;
    engine.restore(match.engine.save());
    this.engine = engine;
    this.seat = observation.seat ?? turn;
    this.compiled = getOrAdd(compiled, seesAll, () => engine.compilePanels(seesAll ? "rules" : "seat"));
    this.copiedRows = copiedRowsOf(game);
  }

  /** Starts the limit on work anew. */
  begin(): void {
    this.engine.beginCommand(this.seat);
  }

  /** `locals` are the values of the panel's own names, as far as they are known. This throws a RuleError on a fault. */
  value(formula: Expression, locals: readonly Value[]): Value {
    return (this.compiled.get(formula) as (...args: Value[]) => Value)(...locals);
  }

  message(formula: Expression, locals: readonly Value[]): string {
    return this.forPlayers(String(this.value(formula, locals)));
  }

  forPlayers(text: string): string {
    return withoutCopyNumbers(this.observation.redact(text), this.copiedRows).trimEnd();
  }
}
