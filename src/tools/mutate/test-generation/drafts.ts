/**
 * Merges witnesses into a few scenarios. It greedily tries to fit the steps of each new one (the guest) into a draft
 * that is already there (the host), and keeps the result if that still shows the goals of both.
 */

import type { Work } from "../../common/work.js";
import type { Corpus } from "../fuzzer/corpus.js";
import { cutTo, type Plan, START_KINDS, startKindOf } from "../fuzzer/plan.js";
import { type Draft, type Goal, showsAll, type Witness } from "./goal.js";
import { simplify } from "./simplify.js";

/** A draft does not grow beyond these limits, so that it can be read at a glance. */
const MOST_STEPS = 24;
const MOST_CELLS = 8;
/** A guest is tried in at most this many hosts. */
const MOST_HOSTS = 10;

/** Yields ways to merge one plan into another, starting with those that add least. */
function* mergedPlans(host: Plan, guest: Plan): Generator<Plan> {
  const { steps } = guest;
  const merged = new Map([...host.start, ...guest.start]);
  const starts = guest.start.size > 0 && merged.size <= MOST_CELLS ? [host.start, merged] : [host.start];
  const { length } = host.steps;
  const spare = Math.min(steps.length, MOST_STEPS - length);
  // The host's last step may have ended the game, so the guest's last steps are also tried before it.
  const places = length > 0 ? [length, length - 1] : [0];
  for (let count = 1; count <= spare; count++)
    for (const start of starts)
      for (const at of places) yield { ...host, start, steps: host.steps.toSpliced(at, 0, ...steps.slice(-count)) };
  if (spare < steps.length) return;
  for (const start of [guest.start, ...starts]) yield { ...guest, start, steps: [...steps, ...host.steps] };
}

export class Drafts {
  readonly all: Draft[] = [];

  constructor(private readonly corpus: Corpus) {}

  /** Goals that need no `given` go first, so that none of them ends up in a scenario that has one. */
  *cover(witnesses: readonly Witness[], onDone?: () => void): Work {
    const queues = START_KINDS.map((startKind) =>
      witnesses.filter(({ recording }) => startKindOf(recording.plan) === startKind),
    );
    const shrunk = new Set<Goal>();
    for (const [startKind, queue] of queues.entries()) {
      for (const { goal, recording: found } of queue) {
        yield;
        if (!this.adopts(goal)) {
          const recording = shrunk.has(goal) ? found : yield* simplify(found, goal, this.corpus);
          shrunk.add(goal);
          if (startKindOf(recording.plan) > startKind) {
            queues[startKindOf(recording.plan)].push({ goal, recording });
            continue;
          }
          const draft = { recording, goals: [goal] };
          if (!this.absorbs(draft)) this.all.push(draft);
        }
        onDone?.();
      }
    }
  }

  /** Assigns a goal to a draft that already shows it, if there is one. */
  private adopts(goal: Goal, among: readonly Draft[] = this.all): boolean {
    const host = this.hostsFor(goal, among).find(({ recording }) => goal.showsAfter(recording) !== undefined);
    host?.goals.push(goal);
    return host !== undefined;
  }

  /** A host must have the same kind of start as its guest, so that no goal moves to a less plain one. */
  private absorbs(guest: Draft): boolean {
    const startKind = startKindOf(guest.recording.plan);
    return this.hostsFor(guest.goals[0], this.all)
      .filter((host) => host !== guest && startKindOf(host.recording.plan) === startKind)
      .slice(0, MOST_HOSTS)
      .some((host) => this.joins(host, guest));
  }

  /** Drops each draft whose goals the others show or can take in, and cuts unneeded last steps from the rest. */
  *tidy(): Work {
    for (const draft of this.all.toSorted((a, b) => a.goals.length - b.goals.length)) {
      yield;
      const others = this.all.filter((other) => other !== draft);
      const isShownElsewhere = (goal: Goal): boolean => others.some(({ recording }) => showsAll([goal], recording));
      if (draft.goals.toReversed().every(isShownElsewhere)) {
        for (const goal of draft.goals) this.adopts(goal, others);
      } else if (!this.absorbs(draft)) continue;
      this.all.splice(this.all.indexOf(draft), 1);
    }
    for (const draft of this.all) {
      const needed = draft.goals.reduce((most, goal) => Math.max(most, goal.showsAfter(draft.recording) ?? 0), 0);
      draft.recording = cutTo(draft.recording, needed);
      yield;
    }
  }

  /** Drafts about the same rule come first, and then the newest. */
  private hostsFor({ part }: Goal, among: readonly Draft[]): Draft[] {
    const share = ({ goals }: Draft): number => goals.filter((goal) => goal.part === part).length / goals.length;
    return among.toReversed().sort((a, b) => share(b) - share(a));
  }

  private joins(host: Draft, guest: Draft): boolean {
    for (const plan of mergedPlans(host.recording.plan, guest.recording.plan)) {
      const recording = this.corpus.record(plan);
      if (!recording || !showsAll(guest.goals.toReversed(), recording) || !showsAll(host.goals.toReversed(), recording))
        continue;
      host.recording = recording;
      host.goals.push(...guest.goals);
      return true;
    }
    return false;
  }
}
