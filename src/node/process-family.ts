/** Finds and ends all the processes that one program has started. */
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

/** Against a program that forks as fast as it is killed. */
const MOST_SWEEPS = 50;

interface ProcessFacts {
  readonly pid: number;
  readonly isAlive: boolean;
  readonly parent: number;
  readonly session: number;
  readonly started: number;
}

function procFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}

function factsOf(pid: number): ProcessFacts | undefined {
  const stat = procFile(pid, "stat");
  // The name before these fields may hold anything.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const [parent, session, started] = [1, 3, 19].map((i) => Number(fields[i]));
  return stat ? { pid, isAlive: !"ZX".includes(fields[0]), parent, session, started } : undefined;
}

/** Whether there was such a process, or for a negative number such a group. */
function send(pid: number, signal: "SIGKILL" | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

/**
 * The leader must have been started in a session of its own, with `tag` in its environment. On Linux the tag also
 * finds those that have left the session. Other systems know only the process group, and Windows the living tree.
 */
export class ProcessFamily {
  private readonly started: number | undefined;

  constructor(
    private readonly leader: number,
    private readonly tag: string,
  ) {
    this.started = process.platform === "linux" ? factsOf(leader)?.started : undefined;
  }

  /** It is asked once the leader has exited. */
  hasSurvivors(): boolean {
    if (this.started !== undefined) return this.members(this.started).length > 0;
    return process.platform !== "win32" && send(-this.leader, 0);
  }

  end(): void {
    if (process.platform === "win32") {
      spawnSync("taskkill", ["/pid", String(this.leader), "/t", "/f"], { stdio: "ignore", windowsHide: true });
      return;
    }
    for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
      // They are listed first, as a killed parent no longer leads to its children.
      const members = this.started === undefined ? [] : this.members(this.started);
      send(-this.leader, "SIGKILL");
      for (const pid of members) send(pid, "SIGKILL");
      if (members.length === 0) return;
    }
  }

  private members(since: number): number[] {
    const younger = readdirSync("/proc")
      .filter((name) => /^\d+$/.test(name))
      .flatMap((name) => factsOf(Number(name)) ?? [])
      .filter(({ isAlive, started }) => isAlive && started >= since);
    const isOurs = ({ pid, session }: ProcessFacts): boolean =>
      session === this.leader || procFile(pid, "environ").includes(this.tag);
    const members = new Set(younger.filter(isOurs).map(({ pid }) => pid));
    for (const member of members) {
      for (const { pid, parent } of younger) if (parent === member) members.add(pid);
    }
    return [...members];
  }
}
