/** Recovers the commands and draws that led to a fault from the path of states, and replays them to get its values. */
import type { Expression } from "../../engine/model/expression.js";
import type { ScalarType, Type, Value } from "../../engine/model/types.js";
import { showValue } from "../../engine/model/values.js";
import { spell } from "../../engine/play/moves.js";
import { Fault } from "../../engine/problems/fault.js";
import type { Place } from "../../engine/problems/place.js";
import { placeOf } from "../../engine/problems/source-text.js";
import type { Roll } from "../../engine/runtime/chance.js";
import { RuleError } from "../../engine/runtime/rule-error.js";
import type { Work } from "../common/work.js";
import { START } from "../exact/graph.js";
import type { Stepper } from "../exact/stepper.js";
import { Replay } from "../explore/replay.js";

/** A roll as a scenario's `rolls` would write it. */
export type RollText = string | readonly RollText[];

export interface FaultPath {
  readonly fault: Fault;
  readonly commands: readonly string[];
  readonly rolls: readonly RollText[];
}

interface Trail {
  readonly commands: string[];
  readonly rolls: Roll[];
}

function rollOf(value: Value, type: Type, at: Place): Roll {
  if (type.is !== "list") return { ...at, text: showValue(value, type satisfies ScalarType) };
  return { ...at, items: (value as Value[]).map((item) => rollOf(item, type.of, at)) };
}

function rollText(roll: Roll): RollText {
  return "text" in roll ? roll.text : roll.items.map(rollText);
}

/** Makes the step `wanted` again, adds its command and draws to the trail, and returns the next state. */
function* repeatStep(stepper: Stepper, state: number, wanted: number, { commands, rolls }: Trail): Work<number> {
  const { engine, draws } = stepper;
  stepper.load(state);
  const options = yield* stepper.options();
  const before = engine.save();
  let stepIndex = 0;
  for (const option of options) {
    draws.start();
    do {
      engine.restore(before);
      if (stepIndex === wanted) {
        if (option.action >= 0 && option.index >= 0)
          commands.push(spell(engine.legal.listed(option.action, option.index)));
        draws.onResult = (value, { type, at }) => rolls.push(rollOf(value, type, placeOf(at)));
      }
      const target = stepper.step(option, stepIndex);
      draws.onResult = undefined;
      if (stepper.isDue()) yield;
      if (stepIndex++ === wanted) return target;
    } while (draws.next());
  }
  return state;
}

/** `stepIndex` is the step from `state` that faulted, or -1 if the fault was in a bot or a metric. */
export function* retrace(
  stepper: Stepper,
  { state, stepIndex }: { readonly state: number; readonly stepIndex: number },
  metrics: Iterable<Expression>,
  cause: RuleError,
): Work<FaultPath> {
  const trail: Trail = { commands: [], rolls: [] };
  const { commands, rolls } = trail;
  const { names, bots } = stepper.players;
  try {
    let at = START;
    for (const step of [...stepper.states.pathTo(state), ...(stepIndex < 0 ? [] : [stepIndex])])
      at = yield* repeatStep(stepper, at, step, trail);
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
  }
  // A lazy shuffle has no one order, so the draws cannot be written as rolls.
  if (stepper.merger?.hasShuffled) rolls.length = 0;
  const played = yield* new Replay(stepper.engine.game, { seed: "0", rolls }).play(function* (match) {
    yield* commands;
    // No command faulted, so the fault is in choosing the next move or in a metric.
    const { turn } = match.engine;
    if (bots[turn]) match.botMove(names[turn]);
    else match.legalMoves();
    for (const formula of metrics) match.evaluate(formula);
  });
  const bare = new Fault(cause, [], null);
  const isSame =
    played instanceof Fault && (["code", "line", "column"] as const).every((key) => played[key] === bare[key]);
  const fault = isSame ? played : bare;
  return { fault, commands, rolls: rolls.map(rollText) };
}
