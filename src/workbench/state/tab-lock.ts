/**
 * Lets one tab at a time change a project or a game. The lock is a key in the storage that it guards, so it reaches
 * exactly the tabs that share that storage. The Web Locks API would not do, as a page on plain HTTP does not have it.
 */
import { signal } from "@preact/signals";
import { showMessage } from "./messages.js";
import { randomName, store, stored, watchStorage } from "./storage.js";

interface Claim {
  readonly holder?: string;
  /** Another tab has asked whether the holder is still there. The holder answers by writing its claim again. */
  readonly isAsked?: boolean;
}

/** How long a holder has to answer, or to come back from a reload. */
const ANSWER_MS = 1500;

export class TabLock {
  readonly isHeld = signal(false);
  private readonly key: string;
  private readonly tab = randomName();
  private waiting: ReturnType<typeof setTimeout> | undefined;

  constructor(name: string, closed: AbortSignal) {
    this.key = `lock:${name}`;
    watchStorage((key) => {
      if (key === null || key === this.key) this.follow();
    }, closed);
    window.addEventListener("pagehide", () => this.release(), { signal: closed });
    window.addEventListener("pageshow", ({ persisted }) => persisted && this.request(), { signal: closed });
    closed.addEventListener("abort", () => this.release());
    this.request();
  }

  take(): void {
    clearTimeout(this.waiting);
    store(this.key, { holder: this.tab });
    this.isHeld.value = true;
  }

  /** Call this before each change. If it returns false, the person has been told why. */
  allowsChange(): boolean {
    // A tab that was asleep may not have heard yet that it lost the lock.
    if (this.isHeld.peek() && this.claim.holder !== undefined) this.follow();
    if (!this.isHeld.peek())
      showMessage({ text: "This tab is read-only, so nothing was changed. Choose “Take over” first." });
    return this.isHeld.peek();
  }

  private get claim(): Claim {
    return Object(stored(this.key));
  }

  private request(): void {
    const { holder } = this.claim;
    if (holder === undefined) this.take();
    else {
      store(this.key, { holder, isAsked: true });
      this.follow();
    }
  }

  /** A tab that crashed leaves its claim behind, so a claim that nobody answers for is free too. */
  private follow(): void {
    const { holder, isAsked } = this.claim;
    clearTimeout(this.waiting);
    if (holder === this.tab || (holder === undefined && this.isHeld.peek())) this.take();
    else {
      this.isHeld.value = false;
      if (holder === undefined || isAsked) this.waiting = setTimeout(() => this.take(), ANSWER_MS);
    }
  }

  /** A page that returns by Back must take the lock anew, as that makes it read what other tabs have stored since. */
  private release(): void {
    clearTimeout(this.waiting);
    this.isHeld.value = false;
    if (this.claim.holder === this.tab) store(this.key, undefined);
  }
}
