/**
 * Where copies' numbers are hidden, a seat names a copy by its position: `Imp#2` is the second Imp in its list, such as
 * a hand or a board. Counting only an argument's choices would not do. Once the first Imp had attacked, `Imp#2` would
 * mean the third that the player sees.
 */
import type { Parameter } from "../../model/expression.js";
import { readsOf } from "../../model/facts.js";
import { sameValue, type Type, type Value } from "../../model/types.js";
import { getOrAdd } from "../../problems/groups.js";
import { rowsOf } from "../../runtime/state-layout.js";
import { type Numbering, renumbered } from "../copy-numbers.js";
import type { Engine } from "../engine.js";
import { ObservedState } from "../observed-state.js";

/** The lists that `from` may take its choices out of, and that the asking seat can see. The longest come first. */
function listsBehind(engine: Engine, { from }: Parameter, choices: readonly Value[], type: Type): Value[][] {
  const lists = [...readsOf(from ? [from] : [])].flatMap((stored) => {
    const item = stored.type.is === "list" ? stored.type.of : undefined;
    if (type.is !== "entity" || item?.is !== "entity" || item.table !== type.table) return [];
    return [...("table" in stored ? rowsOf(stored.table) : [0])].flatMap((entity) => {
      const list = (engine.read(stored, entity) ?? []) as Value[];
      const addsToChoices = list.some((one) => choices.includes(one)) && !sameValue(list, choices as Value[]);
      return addsToChoices && new ObservedState(engine, engine.state.viewer).canSee(stored, entity) ? [list] : [];
    });
  });
  return lists.sort((a, b) => b.length - a.length);
}

/** Gives a value with its copies numbered by position. With `isShort`, it is `Imp` if there is no other. */
export type ByPosition = (value: Value, type: Type, isShort?: boolean) => Value;

export function positionsOf(
  engine: Engine,
  parameter: Parameter,
  choices: readonly Value[],
  choiceType: Type,
): ByPosition {
  const { game } = engine;
  const lists = listsBehind(engine, parameter, choices, choiceType);
  const homes = new Set(choices.map((choice) => lists.find((list) => list.includes(choice)) ?? [choice]));
  const numbersByRow = new Map<string, Set<number>>();
  const note: Numbering = (row, number) => getOrAdd(numbersByRow, row, () => new Set()).add(number).size;
  for (const item of [...homes].flat()) renumbered(game, item, choiceType, note);
  return (value, type, isShort) =>
    renumbered(game, value, type, (row, number) => {
      const numbers = [...(numbersByRow.get(row) ?? [])];
      if (isShort && numbers.length === 1 && choiceType.is === "entity") return 0;
      return numbers.filter((one) => one > 0).indexOf(number) + 1;
    });
}
