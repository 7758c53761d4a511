/**
 * A search's *guide* is the game's own best bot. It plays out the futures, and its move is the one to beat. A short trial
 * finds it. The trial has a fixed seed and counts work, so every worker and every resumed save finds the same one.
 */
import { type BotChance, SeededChance } from "../../../runtime/chance.js";
import { Random } from "../../../runtime/random.js";
import { RuleError, unlessRuleFails } from "../../../runtime/rule-error.js";
import type { CompiledGame } from "../../compiled-game.js";
import { Engine } from "../../engine.js";
import type { Bot } from "../bot.js";

export type BotMaker = (engine: Engine, name: string) => Bot;

/** Work that pauses after each move, and yields the effort of that move. */
export type Work<T> = Generator<number, T>;

/** The limits of one practice game, and of the whole trial. */
const MOST = { moves: 300, effortOfGame: 200_000, rounds: 400, effort: 1_500_000 };

/** A declared bot that moves at random where it has no move, or where its own formulas fault. */
export class Guide implements Bot {
  readonly draws = true;

  constructor(
    private readonly engine: Engine,
    private readonly bot: Bot,
  ) {}

  decide(chance: BotChance): boolean {
    return unlessRuleFails(() => this.bot.decide(chance)) || this.engine.legal.pick(chance);
  }

  /** The position of its move among the legal ones, of which there must be some. They are left listed. */
  position(chance: BotChance): number {
    const { legal } = this.engine;
    this.decide(chance);
    const { action, index } = legal;
    const count = legal.list();
    // A declared bot breaks a ban that leaves it no move, and that move is not listed.
    return index < legal.counts[action] ? legal.positionOf(action, index) : chance.below(count);
  }
}

/** Practice games, from the opening, on an engine that has never held the real game. */
export class Practice {
  readonly engine: Engine;
  readonly chance = new SeededChance(new Random().seed("practice"));
  private readonly draws = new Random();

  constructor(game: CompiledGame) {
    this.engine = new Engine(game, "quiet");
    this.engine.hooks.chance = new SeededChance(this.draws);
  }

  /** Calls `move` until that tells that it made none. A fault ends the game, and is left for real play to report. */
  *play(seed: number, move: () => boolean): Work<void> {
    const { engine } = this;
    const limit = engine.effort + MOST.effortOfGame;
    let reported = engine.effort;
    this.draws.seed(seed);
    try {
      engine.open();
      for (let left = MOST.moves; left > 0 && engine.effort < limit && move(); left--) {
        yield engine.effort - reported;
        reported = engine.effort;
      }
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
    }
    yield ++engine.effort - reported;
  }
}

/** Sets each bot against a table of each other one. It names the one whose worst match is best, unless that is `random`. */
export function* bestBot(game: CompiledGame, botOn: BotMaker): Work<string | undefined> {
  const names = [...new Set(["random", ...game.model.bots.keys()])];
  if (names.length === 1) return undefined;
  const practice = new Practice(game);
  const { engine, chance } = practice;
  const bots = names.map((name) => new Guide(engine, botOn(engine, name)));
  const seats = Array.from({ length: game.seatCount }, (_, seat) => seat);
  const leads = bots.map(() => bots.map(() => 0));
  for (let round = 0; round < MOST.rounds && engine.effort < MOST.effort; round++) {
    for (const [i, bot] of bots.entries()) {
      for (const [j, rival] of bots.entries()) {
        if (i === j) continue;
        const seat = round % seats.length;
        yield* practice.play(round, () => {
          const hasMove = (engine.turn === seat ? bot : rival).decide(chance);
          if (hasMove) engine.playSelected();
          return hasMove;
        });
        const scores = unlessRuleFails(() => seats.map((each) => engine.score(each))) ?? [];
        const lead = scores.reduce((sum, score) => sum + scores[seat] - score, 0);
        leads[i][j] += lead;
        leads[j][i] -= lead;
      }
    }
  }
  const worst = leads.map((row, i) => Math.min(...row.filter((_, j) => j !== i)));
  const best = worst.indexOf(Math.max(...worst));
  return best === 0 ? undefined : names[best];
}
