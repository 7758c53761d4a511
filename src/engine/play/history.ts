/**
 * A match's moves, for undo. The history keeps a few earlier states as checkpoints, ever further apart, and goes back
 * by playing on from the nearest. So a move costs no copy of the state, however much it changes.
 */
import { sameValue } from "../model/types.js";
import { ForcedChance, type Roll } from "../runtime/chance.js";
import type { Snapshot } from "../runtime/machine.js";
import type { Engine } from "./engine.js";
import type { Move } from "./moves.js";

/** The number of moves between the latest checkpoints. An undo usually plays no more than this many again. */
const SPACING = 16;

interface Checkpoint {
  readonly moves: number;
  readonly snapshot: Snapshot;
}

interface MadeMove {
  readonly move: Move;
  /** The forced results that it used. */
  readonly rolls: readonly Roll[];
}

function playAgain(engine: Engine, { move, rolls }: MadeMove): void {
  const forced = new ForcedChance(engine.hooks.seeded);
  forced.waiting = rolls.toReversed();
  engine.hooks.chance = forced;
  engine.play(move);
}

export class History {
  private readonly moves: MadeMove[] = [];
  private checkpoints: Checkpoint[];

  constructor(private readonly engine: Engine) {
    this.checkpoints = [{ moves: 0, snapshot: engine.save() }];
  }

  get length(): number {
    return this.moves.length;
  }

  /** Notes a move that has just been made, and the forced rolls that it used. */
  add(move: Move, rolls: readonly Roll[]): void {
    const now = this.moves.push({ move, rolls });
    if (now % SPACING > 0) return;
    const snapshot = this.engine.save();
    const last = this.checkpoints[this.checkpoints.length - 1].snapshot;
    // Checkpoints never change, so they can share the lists that they agree on.
    const objects = snapshot.objects.map((value, i) => (sameValue(value, last.objects[i]) ? last.objects[i] : value));
    // Older checkpoints are thinned out: the one at move 16 is kept for 32 more moves, and the one at 64 for 128.
    this.checkpoints = this.checkpoints.filter(({ moves }) => moves === 0 || now - moves <= 2 * (moves & -moves));
    this.checkpoints.push({ moves: now, snapshot: { ...snapshot, objects } });
  }

  /** Puts the state back to what it was after this many moves. */
  rewind(length: number): void {
    this.checkpoints = this.checkpoints.filter(({ moves }) => moves <= length);
    const { moves: from, snapshot } = this.checkpoints[this.checkpoints.length - 1];
    this.engine.rewind(snapshot, () => {
      for (const made of this.moves.splice(from).slice(0, length - from)) {
        playAgain(this.engine, made);
        this.add(made.move, made.rolls);
      }
    });
  }

  /** Plays every move again on another engine, which it yields after the opening and after each move. */
  *replay(engine: Engine): Generator<Engine> {
    engine.restore(this.checkpoints[0].snapshot);
    yield engine;
    for (const made of this.moves) {
      playAgain(engine, made);
      yield engine;
    }
  }
}
