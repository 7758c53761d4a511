/**
 * The open game, as the page sees it. The rules run in a worker, so that slow ones cannot freeze the page. After each
 * edit the worker replays the game, and the record that comes back is stored.
 */

import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { GameOutline } from "../project/outline.js";
import type { ProjectFiles } from "../project/project.js";
import type { Playing, Reloaded } from "../session/live-game.js";
import { newRecord, newSeed, type PlayRecord, withOpened } from "../session/play-record.js";
import type { OpenedSave } from "../session/playtest/saves.js";
import type { Selection } from "../session/selection.js";
import { type RemoteService, WorkerClient } from "../worker/client.js";
import { showMessage } from "./messages.js";
import { watchStorage } from "./storage.js";
import { StoredGames } from "./stored-games.js";
import type { TabLock } from "./tab-lock.js";

interface SessionSource {
  readonly id: string;
  readonly files: ReadonlySignal<ProjectFiles>;
  readonly original: ProjectFiles;
  /** The games, each with the mods that start switched on. */
  readonly games: readonly Selection[];
  /** Only the tab that holds the lock plays. Any other tab follows that tab's game. */
  readonly lock: TabLock;
  /** The file in the editor. */
  readonly file?: ReadonlySignal<string | undefined>;
}

/** Keys that are typed within this time are checked together. */
const TYPING_MS = 20;
/** Work that the play screen does not need waits for this pause in the typing. */
const PAUSE_MS = 250;
/** A worker that has not answered for this long can be stopped by the person, and is restarted by a newer edit. */
const SLOW_MS = 1500;
/** Each move is on show for this long before a bot answers it, so that a person can follow the game. */
const BOT_PAUSE_MS = 550;

export class Session {
  private readonly chosen = signal<Selection>({ game: "", mods: [] });
  /** A mod whose file is gone is off. */
  readonly selection = computed<Selection>(() => {
    const { game, mods } = this.chosen.value;
    const left = mods.filter((mod) => this.source.files.value.has(mod));
    return left.length === mods.length ? this.chosen.value : { game, mods: left };
  });
  /** The worker's last check, and the files that it checked. */
  readonly checked = signal<(Reloaded & { readonly files: ProjectFiles }) | undefined>(undefined);
  /** The project's games, and the files that they were found among. */
  readonly games = signal<{ readonly all: readonly GameOutline[]; readonly files: ProjectFiles } | undefined>(
    undefined,
  );
  readonly outline = computed(() => this.games.value?.all.find(({ folder }) => folder === this.selection.value.game));
  readonly playing = signal<Playing | undefined>(undefined);
  readonly isSlow = signal(false);
  /** Whether the person has stopped the worker. It stays stopped until they edit or start again. */
  readonly isStopped = signal(false);
  /** Whether the browser would not store the game. */
  readonly storingFailed = signal(false);
  readonly lock: TabLock;
  private readonly stored: StoredGames;
  private readonly worker = new WorkerClient();
  private record: PlayRecord = newRecord(newSeed());
  /** The last files that could be played, for a worker that starts while they are broken. */
  private lastWorking: { files: ProjectFiles; selection: Selection } | undefined;
  /** Whether the worker must play `record` at the next reload, in place of any game that it has. */
  private isFresh = true;
  private isReloading = false;
  private areBotsMoving = false;
  /** Counts the games that were opened, so that an answer about an earlier one is dropped. */
  private opened = 0;
  /** Counts the reloads that are wanted, with the one that is under way. */
  private wanted = 0;
  private outlining: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly source: SessionSource,
    closed: AbortSignal,
  ) {
    this.lock = source.lock;
    this.stored = new StoredGames(source.id);
    this.open(this.stored.lastOpen()?.game ?? source.games[0]?.game ?? ".");
    watchStorage((key) => {
      if (!this.lock.isHeld.peek() && this.stored.isKeyOf(this.chosen.peek().game, key)) this.restore();
    }, closed);
    let typing: ReturnType<typeof setTimeout> | undefined;
    const stopFollowing = effect(() => {
      void [source.files.value, this.selection.value, source.file?.value];
      clearTimeout(typing);
      typing = setTimeout(() => this.reload(), this.isFresh || this.isSlow.peek() ? 0 : TYPING_MS);
    });
    const watch = setInterval(() => {
      this.isSlow.value = this.worker.waited > SLOW_MS;
      if (this.isSlow.value && this.isReloading && this.wanted > 1) this.restartWorker();
    }, SLOW_MS / 5);
    closed.addEventListener("abort", () => {
      stopFollowing();
      clearTimeout(typing);
      clearTimeout(this.outlining);
      clearInterval(watch);
      this.wanted = 0;
      this.restartWorker();
    });
  }

  /** Opens another game, which goes on from where it was left. */
  selectGame(game: string): void {
    if (game !== this.chosen.peek().game) this.open(game);
    this.stored.rememberOpen(this.chosen.peek());
  }

  /** Keeps the game in progress, but with other mods or in another folder. */
  follow(selection: Selection): void {
    this.chosen.value = selection;
    this.stored.rememberOpen(selection);
    this.stored.storeSelection(selection);
  }

  /** Goes to a save's game and mods, and plays it there. */
  openSave({ selection, record }: OpenedSave): Promise<void> {
    this.selectGame(selection.game);
    this.follow(selection);
    this.record = withOpened(this.record, record);
    this.isFresh = true;
    this.opened++;
    return this.reload();
  }

  switchMod(path: string, isOn: boolean): void {
    const { game, mods } = this.selection.peek();
    if (this.lock.allowsChange())
      this.follow({ game, mods: [...mods.filter((mod) => mod !== path), ...(isOn ? [path] : [])] });
  }

  /** Loads the stored game, as another tab has left it. */
  restore(): void {
    this.takeStored(this.chosen.peek().game);
    void this.reload();
  }

  ask<T>(question: (service: RemoteService) => Promise<T>): Promise<T | undefined> {
    return this.worker.ask(this.source.files.peek(), question);
  }

  /** Does something in the game, such as Undo, and shows the result. A worker answers its calls in order. */
  play(act: (game: RemoteService["live"]) => Promise<void>): Promise<void> {
    return this.update(async (service) => {
      const [, playing] = await Promise.all([act(service.live), service.playing()]);
      return playing;
    });
  }

  /** Plays the game again with a part of its record changed, such as a seat's bot. */
  change(change: Partial<PlayRecord>): Promise<void> {
    return this.play((game) => game.change(change));
  }

  /** Starts a new game with the same seats and answers, by the page's own rules. */
  async restart(change: Partial<PlayRecord>): Promise<void> {
    const cleared = { opening: undefined, heldBack: undefined, ahead: undefined, save: undefined };
    const fresh = { ...cleared, steps: [], isSample: false, ...change };
    if (this.playing.peek()) await this.change(fresh);
    else if (this.lock.allowsChange()) {
      this.record = { ...this.record, bots: [], ...fresh };
      this.isFresh = true;
      await this.reload();
    }
  }

  stop(): void {
    this.restartWorker();
    this.wanted = 0;
    this.playing.value = undefined;
    this.isStopped.value = true;
    void this.findGames();
  }

  /** Has the worker load the files again. If a reload is under way, one more follows it. */
  async reload(): Promise<void> {
    this.wanted++;
    if (this.worker.waited > SLOW_MS) this.restartWorker();
    if (this.isReloading) return;
    this.isReloading = true;
    try {
      while (this.wanted > 0) {
        this.wanted = 1;
        await this.reloadOnce();
        this.wanted = Math.max(0, this.wanted - 1);
      }
    } finally {
      this.isReloading = false;
      this.wanted = 0;
    }
  }

  private async update(act: (service: RemoteService) => Promise<Playing | undefined>): Promise<void> {
    if (!this.lock.allowsChange()) return;
    const { opened } = this;
    const playing = await this.ask(act);
    if (playing && opened === this.opened) this.show(playing);
  }

  private open(game: string): void {
    this.record = newRecord(newSeed());
    this.lastWorking = undefined;
    batch(() => {
      this.playing.value = undefined;
      this.takeStored(game);
    });
  }

  private takeStored(game: string): void {
    const usual = this.source.games.find((one) => one.game === game) ?? { game, mods: [] };
    this.record = this.stored.recordOf(game) ?? this.record;
    this.isFresh = true;
    this.opened++;
    this.chosen.value = this.stored.selectionOf(game) ?? usual;
  }

  private async reloadOnce(): Promise<void> {
    const { opened, isFresh, source } = this;
    const [files, selection] = [source.files.peek(), this.selection.peek()];
    this.isFresh = false;
    this.isStopped.value = false;
    const result = await this.ask((service) => service.reload(selection, this.record, isFresh, source.file?.peek()));
    if (!result || opened !== this.opened) return;
    const { playing, ...checked } = result;
    if (!checked.broken) this.lastWorking = { files, selection };
    batch(() => {
      this.checked.value = { ...checked, files };
      if (playing) this.show(playing);
    });
    if (!playing) await this.fallBack();
    // Typing seldom changes which game a file belongs to, so that waits for a pause, unless files came or went.
    const known = this.games.peek()?.files;
    const hasSamePaths = known?.size === files.size && [...files.keys()].every((path) => known.has(path));
    clearTimeout(this.outlining);
    this.outlining = setTimeout(() => this.findGames(), hasSamePaths ? PAUSE_MS : 0);
  }

  private async findGames(): Promise<void> {
    const files = this.source.files.peek();
    if (this.games.peek()?.files === files) return;
    const isFirst = !this.games.peek();
    const all = await this.ask((service) => service.outline());
    if (!all) return;
    this.games.value = { all, files };
    if (this.outline.peek() || all.length === 0 || files !== this.source.files.peek()) return;
    if (!isFirst)
      showMessage({
        text: `There is no game in ${this.chosen.peek().game} any more, so ${all[0].title} is open.`,
        isWarning: true,
      });
    this.selectGame(all[0].folder);
  }

  /** If the rules are broken when a worker starts, it plays the last files that worked, or else the page's own. */
  private async fallBack(): Promise<void> {
    const { opened, source } = this;
    const { game, mods } = this.selection.peek();
    const asItCame = {
      files: source.original,
      selection: { game, mods: mods.filter((mod) => source.original.has(mod)) },
    };
    const { files, selection } = this.lastWorking ?? asItCame;
    const result = await this.worker.ask(files, (service) => service.reload(selection, this.record, true));
    if (result?.playing && opened === this.opened) this.show(result.playing);
  }

  private restartWorker(): void {
    this.worker.end();
    this.isFresh = true;
    this.isSlow.value = false;
  }

  private show(playing: Playing): void {
    this.record = playing.record;
    this.playing.value = playing;
    if (!this.lock.isHeld.peek()) return;
    this.storingFailed.value = !this.stored.storeRecord(this.selection.peek().game, this.record);
    void this.letBotsMove();
  }

  private async letBotsMove(): Promise<void> {
    if (this.areBotsMoving) return;
    this.areBotsMoving = true;
    const isDue = (view = this.playing.peek()?.view): boolean => view?.dueBot !== undefined && !view.isPaused;
    try {
      let seen: number | undefined;
      while (isDue() && !this.isFresh && this.lock.isHeld.peek()) {
        const { length } = this.record.steps;
        if (length === seen) await this.update((service) => service.letBotsMove());
        else await new Promise((resume) => setTimeout(resume, BOT_PAUSE_MS));
        seen = length;
      }
    } finally {
      this.areBotsMoving = false;
    }
  }
}
