/** Finds what the cards and the cells on a table stand for in the game's moves. */
import { choicesOf } from "../../../engine/model/choices.js";
import type { Parameter } from "../../../engine/model/expression.js";
import { readsOf } from "../../../engine/model/facts.js";
import type { Command } from "../../../engine/model/model.js";
import type { Type, Value } from "../../../engine/model/types.js";
import { toPlain } from "../../../engine/model/values.js";
import { requestAfter } from "../../../engine/play/commands/read-argument.js";
import type { Engine } from "../../../engine/play/engine.js";
import { type Move, plainMove } from "../../../engine/play/moves.js";
import { cardType } from "../../../engine/play/table/card-type.js";
import type { Panel } from "../../../engine/play/table/table.js";
import { unlessRuleFails } from "../../../engine/runtime/rule-error.js";
import { spotOf, spotOfCell } from "./spots.js";

/** A card as one argument of an action. It has no value if it only lies among the argument's choices. */
export interface Binding {
  readonly spot: string;
  readonly action: Command;
  readonly parameter: number;
  readonly value?: Value;
}

export function itemTypeOf({ type, some }: Parameter): Type {
  return some && type.is === "list" ? type.of : type;
}

/** The items of a list argument, or else the argument alone. An argument that was not asked for has none. */
export function itemsOf({ command, args }: Move, parameter: number): readonly Value[] {
  const [{ some, test }, value] = [command.takes[parameter], args[parameter]];
  if (some) return Array.isArray(value) ? value : [];
  return test && value === 0 && command.takes[parameter].type.is === "entity" ? [] : [value];
}

/** Two values of one type are equal when their keys are. */
export function valueKey(value: Value): Value {
  return typeof value === "object" ? JSON.stringify(value) : value;
}

/** A first argument's choices include those that are refused. A later one's depend on the first, so only the legal are known. */
function candidatesOf(engine: Engine, action: Command, parameter: number, moves: readonly Move[]): readonly Value[] {
  if (parameter > 0) return [...new Set(moves.flatMap((move) => itemsOf(move, parameter)))];
  engine.beginCommand();
  const request = unlessRuleFails(() => requestAfter(engine, action, []));
  return request ? (request.items ?? choicesOf(request.parameter)) : [];
}

function bindArgument(
  panels: readonly Panel[],
  action: Command,
  parameter: number,
  choices: () => readonly Value[],
): Binding[] {
  const type = itemTypeOf(action.takes[parameter]);
  const { from } = action.takes[parameter];
  const isNamed = type.is === "entity" || type.is === "enum";
  // A die that shows 3 is not the 3 of `bid 3`. So a number is a card only if its argument is taken from a list in the state.
  if (!isNamed && !(from && [...readsOf([from])].some((stored) => stored.type.is === "list"))) return [];
  const rows = panels
    .map((panel) => ({
      panel,
      cards: panel.is === "cards" ? panel.cards.filter(({ standsFor }) => standsFor?.type === cardType(type)) : [],
    }))
    .filter(({ cards }) => cards.length > 0);
  const items = rows.length > 0 ? choices() : [];
  const values = new Map(items.map((value) => [JSON.stringify(toPlain(value, type)), value]));
  const homes = rows.flatMap(({ panel, cards }) => {
    const bindings = cards.map(({ key, standsFor }): Binding => {
      return { spot: spotOf(panel, key), action, parameter, value: values.get(JSON.stringify(standsFor?.value)) };
    });
    const held = bindings.flatMap(({ value }) => value ?? []);
    const isHome = isNamed ? held.length > 0 : new Set(held).size >= values.size && held.length > 0;
    return isHome
      ? [{ bindings, likeness: Math.min(held.length, items.length) / Math.max(cards.length, items.length) }]
      : [];
  });
  // Equal cards may lie in my hand and on your stall. The argument means those in the panel that is most like its choices.
  const best = new Map<Value | undefined, number>();
  for (const { bindings, likeness } of homes)
    for (const { value } of bindings) best.set(value, Math.max(best.get(value) ?? 0, likeness));
  return homes.flatMap(({ bindings, likeness }) => bindings.filter(({ value }) => best.get(value) === likeness));
}

/** `legal` has an entry for each action. */
export function bindCards(
  engine: Engine,
  panels: readonly Panel[],
  legal: ReadonlyMap<Command, readonly Move[]>,
): Binding[] {
  return [...legal].flatMap(([action, moves]) =>
    action.takes.flatMap((_, i) => bindArgument(panels, action, i, () => candidatesOf(engine, action, i, moves))),
  );
}

/** By spot, the legal move of each cell that has one. */
export function bindCells(panels: readonly Panel[], legal: ReadonlyMap<Command, readonly Move[]>): Map<string, Move> {
  const clicks = panels.flatMap((panel) =>
    panel.is === "grid"
      ? panel.columns.flat().map((cell) => ({ spot: spotOfCell(panel, cell), click: cell.click }))
      : [],
  );
  const names = new Set(clicks.map(({ click }) => click?.action));
  const moves = [...legal].flatMap(([{ name }, all]) => (names.has(name) ? all : []));
  const byText = new Map(moves.map((move) => [JSON.stringify(plainMove(move)), move]));
  return new Map(
    clicks.flatMap(({ spot, click }) => {
      const move = click && byText.get(JSON.stringify({ action: click.action, args: click.args }));
      return move ? [[spot, move]] : [];
    }),
  );
}
