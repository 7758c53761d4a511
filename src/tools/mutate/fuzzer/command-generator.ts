/** Generates the fuzzer's commands: legal moves, views, and what a player might type by mistake. */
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
    private readonly interestingNumbers: readonly number[],
  ) {
    this.views = engine.game.model.commands.filter(({ role }) => role === "view");
  }

  /** Picks the action first, by its weight, so that one with many moves does not crowd out the rest. */
  legalMove(weights: readonly number[], random: RandomSource): string | undefined {
    const { engine } = this;
    if (engine.program.unlistable || !unlessFaulty(() => engine.legal.list())) return undefined;
    const action = random.weighted(weights.map((weight, i) => (engine.legal.counts[i] > 0 ? weight : 0)));
    return action < 0 ? undefined : spell(engine.legal.listed(action, random.below(engine.legal.counts[action])));
  }

  /** Returns any action, which the game may well refuse, or now and then a line that is no command at all. */
  anyAction(random: RandomSource): string {
    const { actions } = this.engine.legal;
    if (actions.length === 0 || random.hits(0.03)) return NO_SUCH_WORD;
    return this.attempt(random.pick(actions), random);
  }

  /** Spells a command with random arguments, most of which are valid. */
  attempt(command: Command, random: RandomSource): string {
    const { engine } = this;
    const args: Value[] = [];
    engine.beginCommand();
    for (const [i, parameter] of command.takes.entries()) {
      const value = random.hits(0.04) ? undefined : unlessFaulty(() => this.argument(command, i, args, random));
      if (value === undefined) {
        const before = spell({ command: { ...command, takes: command.takes.slice(0, i) }, args });
        return parameter.some && random.hits(0.5) ? before : `${before} ${NO_SUCH_WORD}`;
      }
      args.push(value);
    }
    return spell({ command, args });
  }

  private argument(
    command: Command,
    index: number,
    earlier: readonly Value[],
    random: RandomSource,
  ): Value | undefined {
    const parameter = command.takes[index];
    const { isAsked, items, counts } = this.engine.argumentsOf(command)[index] ?? {};
    const { type, from, some } = parameter;
    const isWrong = random.hits(0.2);
    if (isAsked && !isAsked(...earlier) && !isWrong) return NO_ENTITY;
    if (!from) return this.plainValue(parameter, random);
    const choices = [...(items?.(...earlier) ?? [])];
    if (!some || type.is !== "list") return isWrong ? this.anyValue(type, random) : random.pick(choices);
    const [least, most] = counts?.(...earlier) ?? [1, choices.length];
    const top = Math.min(most, choices.length);
    const count = random.pick([least - 1, least, random.between(least, top), top, top + 1]);
    const chosen = choices.map((item) => ({ item, order: random.next() })).sort((a, b) => a.order - b.order);
    const outsider = isWrong ? this.anyValue(type.of, random) : undefined;
    return [
      ...chosen.slice(0, Math.max(0, count)).map(({ item }) => item),
      ...(outsider === undefined ? [] : [outsider]),
    ];
  }

  private plainValue(parameter: Parameter, random: RandomSource): Value | undefined {
    const { bounds } = parameter;
    if (!bounds) return random.pick(choicesOf(parameter));
    const { min, max } = bounds;
    if (random.hits(0.3)) return random.pick([min - 1, min, max, max + 1]);
    return choiceCount(parameter) > FEW_CHOICES && random.hits(0.5)
      ? random.pick(this.interestingNumbers)
      : random.between(min, max);
  }

  private anyValue(type: Type, random: RandomSource): Value | undefined {
    if (type.is === "entity") return random.pick(entitiesOf(type));
    if (type.is === "enum") return random.below(type.words.length);
    return type.is === "int" ? random.pick(this.interestingNumbers) : undefined;
  }
}
