/**
 * Sequential halving, which shares the futures among the real moves in a game of luck. Each stage tries every move that
 * is left equally often, and then drops the worse half. All of them are tried in the same *worlds*, which are seeds for
 * the guess and the draws, so that luck cancels out. That is known as common random numbers.
 */
import type { Random } from "../../../runtime/random.js";

/** There is at most one candidate for this many futures. */
const FUTURES_PER_CANDIDATE = 3;

interface Candidate {
  readonly position: number;
  /** The sum of its leads over the favourite, world by world, and of their squares. With no favourite, of its scores. */
  lead: number;
  squares: number;
}

export class SequentialHalving {
  /** The number of worlds in which every candidate has been tried. */
  world = 0;
  isDone = false;
  /** The favourite, if there is one, is first, and is never dropped. */
  private candidates: Candidate[];
  private readonly kept: number;
  private next = 0;
  private stageEnd = 0;
  private baseline = 0;

  /** `favourite` is the position of the move to make unless another is clearly better. */
  constructor(
    count: number,
    private futuresLeft: number,
    random: Random,
    favourite: number | undefined,
  ) {
    const positions = Array.from({ length: count }, (_, position) => position);
    this.kept = favourite === undefined ? 0 : 1;
    const length = Math.min(count, Math.max(2, Math.ceil(futuresLeft / FUTURES_PER_CANDIDATE)));
    this.candidates = Array.from({ length }, (_, i) => {
      const at = (i === 0 ? favourite : undefined) ?? i + random.below(count - i);
      [positions[i], positions[at]] = [positions[at], positions[i]];
      return { position: positions[i], lead: 0, squares: 0 };
    });
    this.beginStage();
  }

  /** The position of the move to try next. */
  get position(): number {
    return this.candidates[this.next].position;
  }

  learn(score: number): void {
    const { candidates, kept } = this;
    if (this.next < kept) this.baseline = score;
    candidates[this.next].lead += score - this.baseline;
    candidates[this.next].squares += (score - this.baseline) ** 2;
    this.futuresLeft--;
    this.next = (this.next + 1) % candidates.length;
    if (this.next > 0 || ++this.world < this.stageEnd) return;
    const ranked = candidates.slice(kept).sort((a, b) => b.lead - a.lead);
    this.isDone = candidates.length === 2;
    this.candidates = [...candidates.slice(0, kept), ...ranked.slice(0, Math.ceil(ranked.length / 2))];
    this.beginStage();
  }

  /** The position of the move to make. To beat the favourite, a move must lead by more than its standard error. */
  best(): number {
    const { lead, squares, position } = this.candidates[this.kept];
    const error = Math.sqrt(Math.max(0, squares - lead ** 2 / this.world));
    return lead > error ? position : this.candidates[0].position;
  }

  private beginStage(): void {
    const { length } = this.candidates;
    const stages = Math.max(1, Math.ceil(Math.log2(length - this.kept)) + this.kept);
    this.stageEnd = this.world + Math.max(1, Math.floor(this.futuresLeft / stages / length));
  }
}
