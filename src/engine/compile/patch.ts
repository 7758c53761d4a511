/** Compiles a model that differs from another in a few rules, as a mutant does. Only what differs is compiled again. */
import { actionsOf, type Model } from "../model/model.js";
import type { Block } from "../model/statement.js";
import { allNodes } from "../model/walk.js";
import { memoize } from "../problems/memoize.js";
import type { Machine } from "../runtime/machine.js";
import type { StateLayout } from "../runtime/state-layout.js";
import { commandFunctions } from "./actions/moves.js";
import { settleFunction } from "./actions/settle.js";
import { blockFunction } from "./actions/statements.js";
import { joinCode, js } from "./code.js";
import { compileGame, findUnlistable, type GameFunctions, newGameUnit, type Program } from "./program.js";

interface Patch extends Partial<Pick<GameFunctions, "opening" | "settle">> {
  readonly commands: ReadonlyArray<GameFunctions["commands"][number] | undefined>;
}

/** A change to one of these can affect the code of every command, so it cannot be patched. */
const SHARED = ["variables", "tables", "setters", "secrets", "invariants", "messages"] as const;

const queuedIn = memoize(
  (model: Model): Block[] => allNodes(model).flatMap((node) => (node.is === "later" && node.link.routine) || []),
  new WeakMap(),
);

export function canPatch(before: Model, model: Model): boolean {
  // A command that queues a routine does not hold it, and so looks the same when that routine has changed.
  if (!queuedIn(before).every((routine) => model.routines.includes(routine))) return false;
  return SHARED.every((part) => before[part] === model[part]) && before.seats?.values === model.seats?.values;
}

function compilePatch(before: Model, layout: StateLayout): (machine: Machine) => Patch {
  const { model } = layout;
  const unit = newGameUnit(layout, "play");
  const changed = model.commands.map((command, i) => (command === before.commands[i] ? undefined : command));
  const settlesAlike =
    model.endings === before.endings && model.seats === before.seats && !changed.some((one) => one?.auto);
  const same = js`undefined`;
  return unit.link<Patch>(js`{
opening: ${model.opening === before.opening ? same : blockFunction(unit, model.opening)},
settle: ${settlesAlike ? same : settleFunction(unit)},
commands: [${joinCode(changed.map((command) => (command ? commandFunctions(unit, command) : same)))}],
}`);
}

/**
 * Patches a program of the mode `play`, for a model with the same layout. The code that lists moves is compiled only
 * when it is first needed, as few scenarios need it.
 */
export function patchProgram(original: Program, before: Model, layout: StateLayout): Program {
  const bindPatch = compilePatch(before, layout);
  let whole: Program | undefined;
  const bind = (machine: Machine): GameFunctions => {
    const [old, patch] = [original.bind(machine), bindPatch(machine)];
    let bound: GameFunctions | undefined;
    const rest = (): GameFunctions => {
      whole ??= compileGame(layout, "play");
      bound ??= whole.bind(machine);
      return bound;
    };
    return {
      ...old,
      opening: patch.opening ?? old.opening,
      settle: patch.settle ?? old.settle,
      commands: old.commands.map((command, i) => patch.commands[i] ?? command),
      score: old.score && ((seat) => rest().score?.(seat) ?? 0),
      listAll: (counts, onlyCounts) => rest().listAll(counts, onlyCounts),
      runListed: (action, index) => rest().runListed(action, index),
      get actions() {
        return rest().actions;
      },
      get bots() {
        return rest().bots;
      },
    };
  };
  return { sites: [], unlistable: findUnlistable(actionsOf(layout.model)), bind };
}
