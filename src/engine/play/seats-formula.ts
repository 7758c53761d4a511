/** Works out `seats` where it is a formula, as in a game for two to five. That is done once, on the data before the opening. */
import { compileFormulas } from "../compile/program.js";
import type { Expression } from "../model/expression.js";
import type { Model, Seats } from "../model/model.js";
import { NO_ENTITY, sameValue, type Value } from "../model/types.js";
import type { Problems } from "../problems/problems.js";
import { Machine } from "../runtime/machine.js";
import { RuleError } from "../runtime/rule-error.js";
import { checkDistinct, notASeat } from "../runtime/seats.js";
import { type Columns, StateLayout } from "../runtime/state-layout.js";

function seatsGiven(model: Model, columns: Columns, seats: Seats, formula: Expression): Value[] {
  const layout = new StateLayout(model, columns);
  const [evaluate] = compileFormulas([formula], layout)(new Machine(layout.start, model));
  const values = evaluate() as Value[];
  checkDistinct(seats, values, formula);
  if (seats.type.is === "entity" && values.includes(NO_ENTITY)) notASeat(seats, NO_ENTITY, formula);
  return values;
}

/** Gives the model with the seats that its formula names. If that fails, the problem is reported. */
export function withSeatsWorkedOut(model: Model, columns: Columns, problems: Problems): Model {
  const { seats } = model;
  if (!seats?.formula || problems.failed) return model;
  try {
    const values = seatsGiven(model, columns, seats, seats.formula);
    return sameValue(values, [...seats.values]) ? model : { ...model, seats: { ...seats, values } };
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    const hint = "'seats' is worked out before the opening, from the variables' starting values.";
    problems.error("bad-value", error.at, `the seats cannot be worked out: ${error.reason}`, hint);
    return model;
  }
}
