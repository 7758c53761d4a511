/** Plays a generated game in the plain mode, and writes down all that the other modes must agree with. */
import { MatchRunner } from "../../src/engine/play/match-runner.js";
import { plainState } from "../../src/engine/play/plain-state.js";
import { Fault } from "../../src/engine/problems/fault.js";
import { lineAt } from "../../src/engine/problems/place.js";
import { RuleError } from "../../src/engine/runtime/rule-error.js";
import { Dice } from "./generate/dice.js";

const COMMANDS = 20;

/** `{ value }` or `{ fault }`. Quiet play has no values to show, so those stand apart. */
export function attempt(run) {
  try {
    return { value: run() };
  } catch (error) {
    if (!(error instanceof Fault || error instanceof RuleError)) throw error;
    const { code, reason, values } = error;
    return { fault: { code, reason, line: error.line ?? lineAt(error.at).number }, values };
  }
}

export function stateOf({ game, machine }) {
  const { random, ending, winner } = machine.save();
  return { ...plainState(game, machine), random, ending, winner };
}

/** Sends a command, and gives all that can be seen of it. */
export function observe(match, command) {
  const reply = attempt(() => match.send(command));
  return { command, reply, state: stateOf(match.engine), legal: attempt(() => match.legalCommands()) };
}

/** Lists that double with each move would soon take too long to write down. */
function isLarge(lists) {
  let left = 2000;
  const fills = (value) => --left < 0 || (Array.isArray(value) && value.some(fills));
  return fills(lists);
}

/** Mostly legal moves, with views and moves that once were legal. It goes on after a fault. */
export function record(game, seed) {
  const dice = new Dice(`${seed}:commands`);
  const { value: match, fault } = attempt(() => new MatchRunner(game, { seed }));
  if (!match) return { fault, steps: [] };
  const start = stateOf(match.engine);
  const views = game.model.commands.filter(({ role }) => role === "view");
  const words = { int: "1", bool: "true", enum: "red" };
  const wordFor = ({ type }) => words[type.is] ?? type.table.keys[1];
  const others = views.map(({ name, takes }) => [name, ...takes.map(wordFor)].join(" "));
  const steps = [];
  while (steps.length < COMMANDS && match.ending === null && !isLarge(match.engine.machine.objects)) {
    const legal = attempt(() => match.legalCommands()).value ?? [];
    others.push(legal.length > 0 ? dice.pick(legal) : "nothing");
    steps.push(observe(match, dice.pick(legal.length > 0 && dice.chance(0.7) ? legal : others)));
  }
  return { match, start, steps };
}
