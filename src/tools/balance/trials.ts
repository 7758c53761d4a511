/**
 * Runs `simulate` and `odds` within a budget of time. A simulation that is stopped has played its first so many games,
 * so the command with that number of games gives the same figures on any machine.
 */

import { winnerNames } from "../../engine/check/formulas/winner.js";
import type { Model } from "../../engine/model/model.js";
import { TEXT } from "../../engine/model/types.js";
import type { Fault } from "../../engine/problems/fault.js";
import type { Problem } from "../../engine/problems/problem.js";
import type { Reader } from "../../engine/project/reader.js";
import { seatsNamed } from "../../engine/runtime/seats.js";
import type { GameSpec, LoadedGame, ModsAndSettings } from "../../engine/scenario/game-loader.js";
import { flagsFor } from "../common/game-flags.js";
import type { Host } from "../common/host.js";
import { withDefaults } from "../common/options.js";
import { type OddsReport, odds } from "../odds/odds.js";
import { ODDS_OPTIONS } from "../odds/options.js";
import { MOST_MOVES, SIMULATE_OPTIONS } from "../simulate/options.js";
import { simulate } from "../simulate/simulate.js";
import { cutGames, type Simulation } from "../simulate/simulation.js";
import type { Report } from "../simulate/variant-report.js";
import type { BalanceRequest } from "./options.js";
import type { BalanceReport } from "./report.js";

interface TrialSpec {
  readonly bots: readonly string[];
  /** The most games, and the most seconds. */
  readonly games: number;
  readonly seconds: number;
  readonly rotate?: boolean;
  readonly fairness?: boolean;
  /** An action, and how many rows it has. */
  readonly ban?: { readonly action: string; readonly rows: number };
  /** Whether those rows are forced instead. */
  readonly forces?: boolean;
}

export interface Trial {
  readonly simulation: Simulation;
  readonly report: Report;
  /** The games that did not fault. */
  readonly games: number;
  readonly command: string;
}

/** The odds of perfect play, and how long they took. */
export interface PerfectPlay {
  readonly report: OddsReport;
  readonly command: string;
  readonly seconds: number;
}

/** A shorter trial stays on one thread, as on a busy machine workers can take over a second to start. */
const WORTH_WORKERS_SECONDS = 3;
/** `odds` takes half of the machine's memory, so it is told of no more than this. */
const ODDS_MEMORY = 0.9e9;
const ODDS_STATES = { perSecond: 100_000, most: 1_500_000 };

/** Whether many games all had one length and the same scores, as when a bot with fixed habits meets itself. */
export function isOneGame({ games, report: { moves, seats = {} } }: Trial): boolean {
  const figures = [moves, ...Object.values(seats).map(({ score }) => score)];
  return games >= 10 && figures.length > 2 && figures.every(({ min, max }) => min === max);
}

/** Returns the words that name a loaded game in a command. */
export function gameWordsOf({ game, mods }: GameSpec, settings: ModsAndSettings["settings"] = []): string[] {
  return [game.name.text, ...flagsFor({ mods, settings })];
}

export class Trials {
  readonly model: Model;
  readonly seatCount: number;
  /** The most commands in one game. */
  moves = MOST_MOVES;
  /** Whether `moves` was lowered only to save time, in a game that random play does end. */
  cutsEarly = false;
  fault: BalanceReport["fault"];
  readonly faults: Fault[] = [];
  readonly warnings: Problem[] = [];
  private readonly began = performance.now();
  private charged = 0;
  private count = 0;
  /** The seconds that a game took in the latest trial of each lineup. */
  private readonly costs = new Map<string, number>();

  constructor(
    private readonly host: Host,
    private readonly reader: Reader,
    readonly loaded: LoadedGame,
    readonly request: BalanceRequest,
  ) {
    this.model = loaded.game.model;
    this.seatCount = loaded.game.seatCount;
  }

  /** Whether a bot has anything to play for. A winner that is no seat, such as the name of a team, gives it nothing. */
  get hasGoal(): boolean {
    const { score, endings, seats } = this.model;
    const canBeSeat = (name: string | undefined): boolean =>
      !seats || name === undefined || seatsNamed(this.loaded.game.seatNames, name, TEXT).length > 0;
    return score !== undefined || endings.some(({ winner }) => winner && winnerNames(winner).some(canBeSeat));
  }

  get spent(): number {
    return this.request.secondsPerGame ? this.charged : (performance.now() - this.began) / 1000;
  }

  get left(): number {
    return this.request.signal?.aborted ? 0 : Math.max(0, this.request.seconds - this.spent);
  }

  /** The seconds that one game takes with these bots, if they have played. */
  costOf(bots: readonly string[]): number | undefined {
    return this.costs.get(bots.join());
  }

  /** Each trial has seeds of its own. */
  async play(spec: TrialSpec): Promise<Trial> {
    const { bots, seconds, rotate = false, fairness = false, ban, forces } = spec;
    const weighing = forces ? "force" : "ban";
    const { request, moves } = this;
    const conditions = 1 + (ban?.rows ?? 0);
    const charge = request.secondsPerGame?.(bots);
    const cost = charge ?? this.costOf(bots);
    // The clock ends most trials. A number of games near the truth keeps batches short, so that little is lost then.
    const affordable = cost === undefined ? Infinity : ((charge ? 1 : 3) * seconds) / (cost * conditions);
    const seed = `${request.seed}-${++this.count}`;
    const options = withDefaults(SIMULATE_OPTIONS, {
      bot: bots,
      rotate,
      fairness,
      [weighing]: ban?.action,
      moves,
      seed,
      games: bots.length * Math.ceil(Math.max(1, Math.min(spec.games, affordable)) / bots.length),
      workers: seconds < WORTH_WORKERS_SECONDS ? 1 : request.workers,
    });
    const { simulation, faults } = await this.within(seconds, (signal) =>
      simulate(this.host, this.reader, [this.loaded], { ...options, signal, onProgress: this.reportProgress }),
    );
    const { report } = simulation.base;
    this.charged += (charge ?? 0) * conditions * report.games;
    if (!ban) this.costs.set(bots.join(), charge ?? (report.games > 0 ? simulation.seconds / report.games : Infinity));
    const command = this.command("simulate", [
      ...bots.flatMap((bot) => ["--bot", bot]),
      ...(rotate ? ["--rotate"] : []),
      ...(fairness ? ["--fairness"] : []),
      ...(ban ? [`--${weighing}`, ban.action] : []),
      ...(moves !== MOST_MOVES || cutGames(simulation.base) > 0 ? ["--moves", String(moves)] : []),
      ...["--games", String(Math.max(1, report.games)), "--seed", seed],
    ]);
    this.warnings.push(...simulation.warnings);
    const scenario = simulation.faultScenarios[0]?.scenario;
    if (scenario !== undefined) this.noteFault({ scenario, command }, faults[0]);
    return { simulation, report, games: report.games - report.faults, command };
  }

  /** It throws a UsageError for a game that `best` cannot play. */
  async solve(seconds: number): Promise<PerfectPlay> {
    const began = this.spent;
    const states = Math.ceil(Math.min(ODDS_STATES.most, ODDS_STATES.perSecond * Math.max(0.01, seconds)));
    const { machine, heap } = await this.host.memory();
    const host = { ...this.host, memory: async () => ({ machine: Math.min(machine, ODDS_MEMORY), heap }) };
    const options = withDefaults(ODDS_OPTIONS, { bot: "best", states });
    const { report, fault } = await this.within(seconds, (signal) =>
      odds(host, this.loaded.game, { ...options, signal, onProgress: this.reportProgress }),
    );
    const command = this.command("odds", ["--bot", "best"]);
    if (fault) this.noteFault({ command }, fault);
    return { report, command, seconds: this.spent - began };
  }

  private readonly reportProgress = (): void => {
    const { onProgress, seconds } = this.request;
    onProgress?.(Math.min(seconds, this.spent), seconds);
  };

  private command(tool: string, flags: readonly string[]): string {
    return ["rulebook", tool, ...this.request.gameWords, ...flags].map((word) => this.host.shellWord(word)).join(" ");
  }

  private noteFault(found: NonNullable<BalanceReport["fault"]>, fault: Fault | undefined): void {
    if (this.fault) return;
    this.fault = { ...(fault && { message: fault.message }), ...found };
    if (fault) this.faults.push(fault);
  }

  /** Runs work with a signal that comes after so many seconds, or with the caller's. */
  private async within<T>(seconds: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { signal, secondsPerGame } = this.request;
    const controller = new AbortController();
    const abort = (): void => controller.abort();
    const timer = secondsPerGame ? undefined : setTimeout(abort, 1000 * seconds);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    try {
      return await work(controller.signal);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}
