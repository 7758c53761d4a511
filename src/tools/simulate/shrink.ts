import { type Faulting, type Replay, type ReplaySetup, replay } from "./replay.js";

/** What shrinking may replay. It counts work and not time, so that a run gives the same scenario on any machine. */
const BUDGET = { commands: 300_000, effort: 200_000_000 } as const;

function replayWith(setup: ReplaySetup, commands: readonly string[], last: Faulting["last"]): Promise<Replay> {
  const waiting = [...commands, ...(last?.command === undefined ? [] : [last.command])].reverse();
  return replay(setup, (match) => ({
    asking: () => (last?.bot === undefined ? undefined : last),
    next() {
      if (waiting.length === 0 && last?.bot !== undefined) match.botMove(last.bot);
      return waiting.pop();
    },
  }));
}

/** Leaves out ever shorter runs of commands, for as long as the same rule still faults. */
export async function shrink(setup: ReplaySetup, found: Faulting): Promise<Faulting> {
  const same = ({ fault }: Faulting): boolean =>
    (["file", "line", "column"] as const).every((key) => fault[key] === found.fault[key]);
  let best = found;
  let { commands, effort }: { commands: number; effort: number } = BUDGET;
  for (let before = Infinity; best.commands.length < before; ) {
    before = best.commands.length;
    for (let size = before; size > 0; size = size > 8 ? size >> 1 : size - 1) {
      for (let from = 0; from < best.commands.length; ) {
        if (commands <= 0 || effort <= 0 || setup.pacer.mustStop) return best;
        commands -= best.commands.length;
        const result = await replayWith(setup, best.commands.toSpliced(from, size), best.last);
        effort -= result.effort;
        if (result.end === "fault" && same(result) && result.commands.length < best.commands.length) best = result;
        else from += size > 8 ? size : 1;
      }
    }
  }
  return best;
}
