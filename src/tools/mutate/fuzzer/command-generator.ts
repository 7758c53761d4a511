/** Makes up the commands of a search's games: legal moves, views, and what a player might type by mistake. */
import { choiceCount, choicesOf } from "../../../engine/model/choices.js";
import type { Parameter } from "../../../engine/model/expression.js";
import type { Command } from "../../../engine/model/model.js";
import { entitiesOf, NO_ENTITY, type Type, type Value } from "../../../engine/model/types.js";
import type { Engine } from "../../../engine/play/engine.js";
import { spell } from "../../../engine/play/moves.js";
import { unlessFaulty } from "./plan-runner.js";
import type { RandomSource } from "./random-source.js";

const NO_SUCH_WORD = "nonsense";
const FEW_CHOICES = 12;

export class CommandGenerator {
  readonly views: readonly Command[];

  constructor(
    private readonly engine: Engine,
    private readonly landmarks: readonly number[],
  ) {
    this.views = engine.game.model.commands.filter(({ role }) => role === "view");
  }

  /** `weights` are by action, so that one with many moves does not crowd out the rest. */
  legalMove(weights: readonly number[], dice: RandomSource): string | undefined {
    const { engine } = this;
    if (engine.program.unlistable || !unlessFaulty(() => engine.listMoves())) return undefined;
    const action = dice.weighted(weights.map((weight, i) => (engine.counts[i] > 0 ? weight : 0)));
    return action < 0 ? undefined : spell(engine.listed(action, dice.below(engine.counts[action])));
  }

  /** Any action, which may well be refused, and now and then a line that is no command at all. */
  anyAction(dice: RandomSource): string {
    const { actions } = this.engine;
    if (actions.length === 0 || dice.hits(0.03)) return NO_SUCH_WORD;
    return this.attempt(dice.pick(actions), dice);
  }

  /** A command whose arguments are mostly among their choices. */
  attempt(command: Command, dice: RandomSource): string {
    const { engine } = this;
    const args: Value[] = [];
    engine.beginCommand();
    for (const [i, parameter] of command.takes.entries()) {
      const value = dice.hits(0.04) ? undefined : unlessFaulty(() => this.argument(command, i, args, dice));
      if (value === undefined) {
        const before = spell({ command: { ...command, takes: command.takes.slice(0, i) }, args });
        return parameter.some && dice.hits(0.5) ? before : `${before} ${NO_SUCH_WORD}`;
      }
      args.push(value);
    }
    return spell({ command, args });
  }

  private argument(command: Command, index: number, earlier: readonly Value[], dice: RandomSource): Value | undefined {
    const parameter = command.takes[index];
    const { isAsked, items, counts } = this.engine.argumentsOf(command)[index] ?? {};
    const { type, from, some } = parameter;
    const isWrong = dice.hits(0.2);
    if (isAsked && !isAsked(...earlier) && !isWrong) return NO_ENTITY;
    if (!from) return this.plainValue(parameter, dice);
    const choices = [...(items?.(...earlier) ?? [])];
    if (!some || type.is !== "list") return isWrong ? this.anyValue(type, dice) : dice.pick(choices);
    const [least, most] = counts?.(...earlier) ?? [1, choices.length];
    const top = Math.min(most, choices.length);
    const count = dice.pick([least - 1, least, dice.between(least, top), top, top + 1]);
    const chosen = choices.map((item) => ({ item, order: dice.next() })).sort((a, b) => a.order - b.order);
    const stranger = isWrong ? this.anyValue(type.of, dice) : undefined;
    return [
      ...chosen.slice(0, Math.max(0, count)).map(({ item }) => item),
      ...(stranger === undefined ? [] : [stranger]),
    ];
  }

  private plainValue(parameter: Parameter, dice: RandomSource): Value | undefined {
    const { bounds } = parameter;
    if (!bounds) return dice.pick(choicesOf(parameter));
    const { min, max } = bounds;
    if (dice.hits(0.3)) return dice.pick([min - 1, min, max, max + 1]);
    return choiceCount(parameter) > FEW_CHOICES && dice.hits(0.5) ? dice.pick(this.landmarks) : dice.between(min, max);
  }

  private anyValue(type: Type, dice: RandomSource): Value | undefined {
    if (type.is === "entity") return dice.pick(entitiesOf(type));
    if (type.is === "enum") return dice.below(type.words.length);
    return type.is === "int" ? dice.pick(this.landmarks) : undefined;
  }
}
