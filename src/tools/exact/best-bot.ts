/**
 * The bot `best` in a match or a simulation. It looks its move up in the game's solution. That leaves out what cannot
 * matter to good play, such as what follows when a seat passes up a sure win. The bot solves the game from such a state
 * when it gets there, and keeps only that one move, so that no move depends on which games were played before.
 */
import type { Bot } from "../../engine/play/bots/bot.js";
import type { Engine } from "../../engine/play/engine.js";
import type { BotChance } from "../../engine/runtime/chance.js";
import type { Work } from "../common/work.js";
import { keyOfState, moveIn, solutions, solve, solveOnce } from "./solution.js";

const ROLLS = 2 ** 32;

export class BestBot implements Bot {
  readonly draws = false;
  private readonly foundLater = new Map<number, number>();
  private solving: Work | undefined;

  /** `observed` gives the key of a seat's observation, as the game stands. */
  constructor(
    private readonly engine: Engine,
    private readonly observed: (seat: number) => number,
  ) {}

  ponder(): boolean {
    if (!this.solving && (this.engine.legal.list() < 2 || this.moveFor(0) !== undefined)) return true;
    const work = this.solving ?? this.solveWhatIsMissing();
    this.solving = undefined;
    if (!work.next().done) this.solving = work;
    return false;
  }

  decide(chance: BotChance): boolean {
    while (!this.ponder());
    const { legal } = this.engine;
    const count = legal.list();
    if (count === 0) return false;
    const roll = chance.below(ROLLS) / ROLLS;
    legal.select(count === 1 ? 0 : (this.moveFor(roll) ?? 0));
    return true;
  }

  forget(): void {
    this.solving = undefined;
  }

  private moveFor(roll: number): number | undefined {
    const { engine } = this;
    const solution = solutions.get(engine.game);
    if (!solution) return undefined;
    const key = engine.game.layout.hidesState ? this.observed(engine.turn) : keyOfState(engine);
    return moveIn(solution, key, roll) ?? this.foundLater.get(key);
  }

  private *solveWhatIsMissing(): Work {
    const { engine } = this;
    if (!solutions.has(engine.game)) return yield* solveOnce(engine.game);
    const key = keyOfState(engine);
    const move = engine.game.layout.hidesState
      ? undefined
      : moveIn(yield* solve(engine.game, { from: engine.save() }), key, 0);
    if (move === undefined) throw new Error("the solution has no move for a state that was reached in play");
    this.foundLater.set(key, move);
  }
}
