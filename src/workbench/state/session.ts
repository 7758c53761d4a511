/** The game that is open and being played, kept in step with the files by a worker. */

import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { GameOutline } from "../project/outline.js";
import type { ProjectFiles } from "../project/project.js";
import type { Playing, Reloaded } from "../session/live-game.js";
import { newRecord, type PlayRecord, withoutResults } from "../session/play-record.js";
import type { Selection } from "../session/selection.js";
import { type RemoteService, WorkerClient } from "../worker/client.js";
import { tell } from "./messages.js";
import { storedRecord } from "./released-storage.js";
import { remember, remembered, store, stored, watchStorage } from "./storage.js";
import type { TabLock } from "./tab-lock.js";

export interface SessionSource {
  readonly id: string;
  readonly files: ReadonlySignal<ProjectFiles>;
  readonly original: ProjectFiles;
  /** Each game, with the mods that start switched on. */
  readonly games: readonly Selection[];
  /** Who starts at each seat of the first game. */
  readonly bots?: PlayRecord["bots"];
  /** Only the tab that holds it plays. Any other follows that tab's game. */
  readonly lock: TabLock;
  /** The file in the editor. */
  readonly file?: ReadonlySignal<string | undefined>;
}

/** A burst of keys is checked once. */
const TYPING_MS = 20;
/** What the play screen does not need waits for a pause in the typing. */
const PAUSE_MS = 250;
/** A worker that has not answered for this long is offered to be stopped, and gives way to a newer edit. */
const SLOW_MS = 1500;

/** A longer record is stored as its commands alone, which are enough to play it again, so that edits have room. */
const MOST_RECORD_CHARACTERS = 250_000;

export function newSeed(): string {
  return String(Math.floor(Math.random() * 1_000_000));
}

function isSelection(value: unknown): value is Selection {
  const { game, mods } = Object(value);
  return typeof game === "string" && Array.isArray(mods) && mods.every((mod) => typeof mod === "string");
}

export class Session {
  private readonly chosen = signal<Selection>({ game: "", mods: [] });
  /** A mod whose file is gone is off. */
  readonly selection = computed<Selection>(() => {
    const { game, mods } = this.chosen.value;
    const left = mods.filter((mod) => this.source.files.value.has(mod));
    return left.length === mods.length ? this.chosen.value : { game, mods: left };
  });
  /** What the worker made of the files, and which files those were. */
  readonly checked = signal<(Reloaded & { readonly files: ProjectFiles }) | undefined>(undefined);
  /** The project's games, and the files that they were found among. */
  readonly games = signal<{ readonly all: readonly GameOutline[]; readonly files: ProjectFiles } | undefined>(
    undefined,
  );
  readonly outline = computed(() => this.games.value?.all.find(({ folder }) => folder === this.selection.value.game));
  readonly playing = signal<Playing | undefined>(undefined);
  readonly isSlow = signal(false);
  /** The person stopped the worker, and it rests until they edit or start again. */
  readonly isStopped = signal(false);
  /** Whether the browser would not store the game. */
  readonly isUnstored = signal(false);
  readonly lock: TabLock;
  private readonly worker = new WorkerClient();
  private record: PlayRecord = newRecord(newSeed());
  /** The last files that could be played, for a worker that starts while they are broken. */
  private sound: { files: ProjectFiles; selection: Selection } | undefined;
  private isFresh = true;
  private isReloading = false;
  private areBotsMoving = false;
  /** Counts the games that were opened, so that an answer about an earlier one is dropped. */
  private opened = 0;
  private wanted = 0;
  private outlining: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly source: SessionSource,
    closed: AbortSignal,
  ) {
    this.lock = source.lock;
    const last = remembered(this.selectionKey(""));
    this.open(isSelection(last) ? last.game : (source.games[0]?.game ?? "."));
    watchStorage((key) => {
      const { game } = this.chosen.peek();
      if (!this.lock.isHeld.peek() && (key === this.recordKey(game) || key === this.selectionKey(game))) this.restore();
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

  /** Another game goes on from where it was left. */
  selectGame(game: string): void {
    if (game !== this.chosen.peek().game) this.open(game);
    remember(this.selectionKey(""), this.chosen.peek());
  }

  /** Goes on with the game in progress, with other mods or in another folder. */
  follow(selection: Selection): void {
    this.chosen.value = selection;
    remember(this.selectionKey(""), selection);
    store(this.selectionKey(selection.game), selection);
  }

  switchMod(path: string, isOn: boolean): void {
    const { game, mods } = this.selection.peek();
    if (this.lock.allowsChange())
      this.follow({ game, mods: [...mods.filter((mod) => mod !== path), ...(isOn ? [path] : [])] });
  }

  /** Takes up the game as another tab has left it. */
  restore(): void {
    this.takeStored(this.chosen.peek().game);
    void this.reload();
  }

  ask<T>(question: (service: RemoteService) => Promise<T>): Promise<T | undefined> {
    return this.worker.ask(this.source.files.peek(), question);
  }

  /** Does something in the game, and shows what comes of it. */
  async play(act: (service: RemoteService) => Promise<Playing | undefined>): Promise<void> {
    if (!this.lock.allowsChange()) return;
    const { opened } = this;
    const playing = await this.ask(act);
    if (playing && opened === this.opened) this.show(playing);
  }

  /** The same seats and answers, and no moves. */
  restart(change: Partial<PlayRecord>): void {
    const fresh = { steps: [], opening: undefined, heldBack: undefined, isSample: false, ...change };
    if (this.playing.peek()) void this.play((service) => service.change(fresh));
    else if (this.lock.allowsChange()) {
      this.record = { ...this.record, ...fresh, bots: [] };
      this.isFresh = true;
      void this.reload();
    }
  }

  stop(): void {
    this.restartWorker();
    this.wanted = 0;
    this.playing.value = undefined;
    this.isStopped.value = true;
    void this.findGames();
  }

  /** Asks at once, or if a reload is under way, when that has ended. */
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
      [this.isReloading, this.wanted] = [false, 0];
    }
  }

  private open(game: string): void {
    const bots = (game === this.source.games[0]?.game && this.source.bots) || [];
    this.record = { ...newRecord(newSeed()), bots };
    batch(() => {
      [this.sound, this.playing.value] = [undefined, undefined];
      this.takeStored(game);
    });
  }

  private takeStored(game: string): void {
    const last = stored(this.selectionKey(game));
    const usual = this.source.games.find((one) => one.game === game) ?? { game, mods: [] };
    this.record = storedRecord(this.recordKey(game)) ?? this.record;
    this.isFresh = true;
    this.opened++;
    this.chosen.value = isSelection(last) ? last : usual;
  }

  private async reloadOnce(): Promise<void> {
    const { opened, isFresh, source } = this;
    const [files, selection] = [source.files.peek(), this.selection.peek()];
    this.isFresh = false;
    this.isStopped.value = false;
    const result = await this.ask((service) => service.reload(selection, this.record, isFresh, source.file?.peek()));
    if (!result || opened !== this.opened) return;
    const { playing, ...checked } = result;
    if (!checked.broken) this.sound = { files, selection };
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
      tell({
        text: `There is no game in ${this.chosen.peek().game} any more, so ${all[0].title} is open.`,
        isWarning: true,
      });
    this.selectGame(all[0].folder);
  }

  /** A page that is loaded with broken edits plays the game as it came. */
  private async fallBack(): Promise<void> {
    const { opened, source } = this;
    const { game, mods } = this.selection.peek();
    const asItCame = {
      files: source.original,
      selection: { game, mods: mods.filter((mod) => source.original.has(mod)) },
    };
    const { files, selection } = this.sound ?? asItCame;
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
    const key = this.recordKey(this.selection.peek().game);
    const isShort = JSON.stringify(this.record).length <= MOST_RECORD_CHARACTERS;
    this.isUnstored.value = !((isShort && store(key, this.record)) || store(key, withoutResults(this.record)));
    void this.letBotsMove();
  }

  private async letBotsMove(): Promise<void> {
    if (this.areBotsMoving) return;
    this.areBotsMoving = true;
    const isDue = (view = this.playing.peek()?.view): boolean => view?.dueBot !== undefined && !view.isPaused;
    try {
      while (isDue() && !this.isFresh && this.lock.isHeld.peek()) await this.play((service) => service.letBotsMove());
    } finally {
      this.areBotsMoving = false;
    }
  }

  /** With no game, it is the key of the selection that was last open. */
  private selectionKey(game: string): string {
    return `${this.source.id}:selection:${game}`;
  }

  private recordKey(game: string): string {
    return `${this.source.id}:game:${game}`;
  }
}
