/** Gathers goals into a few scenarios, by adding the steps of each to one that is already there. */

import type { Corpus } from "../fuzzer/corpus.js";
import { cutTo, oddnessOf, type Plan, type Recording } from "../fuzzer/plan.js";
import { type Draft, type Goal, showsAll, type Witness } from "./goal.js";
import { simplify } from "./simplify.js";

/** Nothing is added to a scenario beyond these, so that it can be read at a glance. */
const MOST_STEPS = 24;
const MOST_CELLS = 8;
/** How many scenarios a goal's steps are tried in. */
const MOST_HOSTS = 10;

/** Ways to put one plan into another, those that add least first. */
function* joinings(host: Plan, guest: Plan): Generator<Plan> {
  const { steps } = guest;
  const room = Math.min(steps.length, Math.max(MOST_STEPS - host.steps.length, host.steps.length > MOST_STEPS ? 1 : 0));
  const merged = [new Map([...host.start, ...guest.start]), new Map([...guest.start, ...host.start])];
  const starts = [host.start, ...(guest.start.size > 0 ? merged.filter(({ size }) => size <= MOST_CELLS) : [])];
  for (let count = 1; count <= room; count++) {
    // The last step may have ended the game, so there is a place before it too.
    const places =
      count === 1 ? [...host.steps.keys(), host.steps.length].reverse() : [host.steps.length, host.steps.length - 1];
    for (const start of starts)
      for (const at of places
        .filter((place) => place >= 0)
        .slice(0, count === 1 && start === host.start ? MOST_STEPS : 2))
        yield { ...host, start, steps: host.steps.toSpliced(at, 0, ...steps.slice(-count)) };
  }
  if (room < steps.length) return;
  for (const start of [guest.start, ...starts]) yield { ...guest, start, steps: [...steps, ...host.steps] };
}

export class Drafts {
  readonly all: Draft[] = [];

  constructor(private readonly pool: Corpus) {}

  /** Goals that need no `given` go first, so that none of them rests on a scenario that has one. */
  *cover(witnesses: readonly Witness[], onDone?: () => void): Generator<void> {
    const queues = [0, 1, 2].map((oddness) =>
      witnesses.filter(({ recording }) => oddnessOf(recording.plan) === oddness),
    );
    const shrunk = new Set<Goal>();
    for (const [oddness, queue] of queues.entries()) {
      for (const { goal, recording: found } of queue) {
        yield;
        if (!this.adopts(goal)) {
          const recording = shrunk.has(goal)
            ? found
            : yield* simplify(goal.simplest?.(found) ?? found, goal, this.pool);
          shrunk.add(goal);
          if (oddnessOf(recording.plan) > oddness) {
            queues[oddnessOf(recording.plan)].push({ goal, recording });
            continue;
          }
          this.add(goal, recording);
        }
        onDone?.();
      }
    }
  }

  /** Gives a goal to a scenario that already shows it, if there is one. */
  private adopts(goal: Goal, among: readonly Draft[] = this.all): boolean {
    const host = this.hostsFor(goal, among).find(({ recording }) => goal.showsAfter(recording) !== undefined);
    host?.goals.push(goal);
    return host !== undefined;
  }

  private add(goal: Goal, recording: Recording): void {
    const draft = { recording, goals: [goal] };
    if (!this.absorbs(draft)) this.all.push(draft);
  }

  /** Only a scenario whose start is just as odd takes a guest in, so that no goal comes to rest on an odder one. */
  private absorbs(guest: Draft): boolean {
    const oddness = oddnessOf(guest.recording.plan);
    return this.hostsFor(guest.goals[0], this.all)
      .filter((host) => host !== guest && oddnessOf(host.recording.plan) === oddness)
      .slice(0, MOST_HOSTS)
      .some((host) => this.joins(host, guest));
  }

  /** Drops each scenario whose goals the others show or can take in, and the last steps of the rest if nothing needs them. */
  *tidy(): Generator<void> {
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

  /** Those that are about the same rule come first, and then the newest. */
  private hostsFor({ part }: Goal, among: readonly Draft[]): Draft[] {
    const share = ({ goals }: Draft): number => goals.filter((goal) => goal.part === part).length / goals.length;
    return among.toReversed().sort((a, b) => share(b) - share(a));
  }

  private joins(host: Draft, guest: Draft): boolean {
    for (const plan of joinings(host.recording.plan, guest.recording.plan)) {
      const recording = this.pool.record(plan);
      if (!recording || !showsAll(guest.goals.toReversed(), recording) || !showsAll(host.goals.toReversed(), recording))
        continue;
      host.recording = recording;
      host.goals.push(...guest.goals);
      return true;
    }
    return false;
  }
}
