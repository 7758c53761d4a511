/** The checker's entry point. It turns declarations into a model, with every name looked up and every formula typed. */

import { type Declarations, keysOf } from "../content/declarations.js";
import { CURRENT_EDITION } from "../model/edition.js";
import type { Expression } from "../model/expression.js";
import { withLayoutRulesApart } from "../model/facts.js";
import type { Model } from "../model/model.js";
import type { Type } from "../model/types.js";
import type { Problems } from "../problems/problems.js";
import type { SourceText } from "../problems/source-text.js";
import { isStackOverflow } from "../problems/stack-overflow.js";
import { fold } from "../problems/words.js";
import { BlockChecker } from "./actions/blocks.js";
import { checkBots, checkSearchers } from "./actions/bots.js";
import { checkCommands, checkMessages } from "./actions/commands.js";
import { checkEndings, checkInvariants } from "./actions/endings.js";
import { checkScore, checkSeats } from "./actions/seats.js";
import { checkSecretActions } from "./actions/secret-actions.js";
import { checkGuess, checkSecrets, warnOfUnguessed } from "./actions/secrets.js";
import { Context } from "./context.js";
import { declareFields } from "./data/fields.js";
import { Globals } from "./data/globals.js";
import { declareKinds } from "./data/kinds.js";
import { checkOverrides } from "./data/overrides.js";
import { declareRows, fillRow } from "./data/rows.js";
import { checkSets } from "./data/sets.js";
import { declareEnums, readType } from "./data/types.js";
import { checkFormula, forbidSideEffects } from "./formulas/formulas.js";
import type { Meaning, Observer } from "./formulas/scope.js";
import { checkWinnersNamed, WINNER } from "./formulas/winner.js";
import { checkLayout } from "./layout.js";
import { reportLookalikes } from "./lint/lookalikes.js";
import { reportUnused } from "./lint/unused.js";
import { checkUnique } from "./names.js";

export interface CheckedGame {
  /** The model is complete only if no error was reported. */
  readonly model: Model;
  /** Checks a formula from outside the game, such as a scenario's `expect`. It throws a CheckError. */
  checkOutside(written: SourceText, type?: Type, knowsWinner?: boolean, it?: Meaning): Expression;
  /** Reads a text such as `list of int` as a type. It throws a CheckError. */
  readType(written: SourceText): Type;
  /** Reports what is valid but unused or likely misspelt. Call it last, as it says less once there is an error. */
  lint(): void;
}

function checkSections(context: Context): CheckedGame {
  const { declarations, problems, edition } = context;
  checkUnique(problems, { enum: keysOf(declarations.enums), kind: keysOf(declarations.kinds) }, fold);
  declareEnums(context);
  declareKinds(context);
  const tables = [...context.tables.values()];
  const declared = declareRows(context);
  for (const table of tables) declareFields(context, table);
  const rows = declared.filter((row) => fillRow(context, row));

  const globals = new Globals(context);
  const rules = globals.checkRules();
  const setters = checkSets(globals);
  context.seats = checkSeats(context, globals.checker);
  const blocks = new BlockChecker(globals);
  const routines = blocks.checkRoutines();
  const commands = checkCommands(globals, blocks);
  const model = withLayoutRulesApart({
    edition,
    title: declarations.title,
    about: declarations.about,
    enums: context.enums,
    tables,
    rows,
    setters,
    overrides: checkOverrides(context, rows),
    variables: [...globals.variables.values()],
    ...rules,
    layoutRules: [],
    routines,
    commands,
    opening: blocks.check("opening", declarations.opening, []),
    invariants: checkInvariants(globals),
    endings: checkEndings(globals, blocks.statements),
    seats: context.seats,
    score: checkScore(context, globals.checker),
    secrets: checkSecrets(globals),
    guess: checkGuess(globals, blocks),
    messages: checkMessages(globals),
    bots: checkBots(globals, commands),
    searchers: checkSearchers(context),
    panels: checkLayout(globals),
    outcomeNames: blocks.outcomeNames,
  });
  const { localCount } = context;
  return {
    model,
    checkOutside(written, type, knowsWinner, it) {
      // These formulas run one at a time, so their locals can reuse the same ids, and memory does not grow.
      context.localCount = localCount;
      const checker = it ? globals.checker.with(new Map([["it", it]])) : globals.checker;
      const addsWinner = knowsWinner && !checker.scope.find("winner");
      const value = checkFormula(addsWinner ? checker.with(WINNER) : checker, written, type);
      forbidSideEffects([value], "a formula that only looks at the game");
      if (addsWinner) checkWinnersNamed(value, model);
      return value;
    },
    readType: (written) => readType(context, written),
    lint() {
      reportUnused(context, model);
      if (problems.failed) return;
      reportLookalikes(context);
      warnOfUnguessed(context, model);
      checkSecretActions(context, model);
    },
  };
}

export function checkGame(
  declarations: Declarations,
  problems: Problems,
  observe?: Observer,
  edition = CURRENT_EDITION,
): CheckedGame {
  const context = new Context(declarations, problems, edition, observe);
  try {
    return checkSections(context);
  } catch (error) {
    // Each formula and each chain of rules is within its limit here, but together they overflowed the stack.
    if (isStackOverflow(error)) {
      const at = context.calls.innermost?.at ?? declarations.at;
      problems.error("limit", at, "these rules are nested too deeply", "Make the chain of rules shorter.");
      problems.throwIfAny();
    }
    throw error;
  }
}
