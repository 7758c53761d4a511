/** What a page can ask of a worker in order to play. A page for play alone holds no more than this. */
import type { GameLoader } from "../../engine/scenario/game-loader.js";
import type { Storage } from "../../tools/common/host.js";
import { memoryFiles } from "../../tools/common/memory-files.js";
import { type FileChanges, withChanges } from "../project/changes.js";
import { type GameOutline, outlineOf } from "../project/outline.js";
import type { ProjectFiles } from "../project/project.js";
import { LiveGame, type Playing, type Reloaded } from "../session/live-game.js";
import { type Attempt, attempt } from "../session/notice.js";
import type { PlayRecord, PlaySetup } from "../session/play-record.js";
import { type OpenedSave, openSave } from "../session/playtest/saves.js";
import { type StartChoice, type StartForm, setupOf, startFormOf } from "../session/playtest/start.js";
import { loaderOfPage, loadSelected, type Selection } from "../session/selection.js";

export class PlayService {
  /** The page calls its methods too, as in `service.live.undo()`. */
  readonly live = new LiveGame();
  protected files: ProjectFiles = new Map();
  private cached: Storage | undefined;
  private loader: GameLoader | undefined;

  changeFiles(changes: FileChanges): void {
    this.files = withChanges(this.files, changes);
    this.cached = undefined;
    this.loader = undefined;
  }

  /** With `isFresh`, the game so far is dropped, and `record` is played in its place. */
  reload(selection: Selection, record: PlayRecord, isFresh: boolean, file?: string): Reloaded & { playing?: Playing } {
    if (isFresh) this.live.close();
    return { ...this.live.reload(this.storage.reader, selection, record, file), playing: this.live.playing };
  }

  outline(): GameOutline[] {
    return outlineOf(this.storage.reader);
  }

  playing(): Playing | undefined {
    return this.live.playing;
  }

  /** This gives nothing while a bot is still thinking. */
  letBotsMove(): Playing | undefined {
    return this.live.letBotsMove() ? this.live.playing : undefined;
  }

  startForm(selection: Selection, answers: PlaySetup["answers"]): Promise<Attempt<StartForm>> {
    return attempt(() => startFormOf(loadSelected(this.games, selection), answers));
  }

  setup(selection: Selection, choice: StartChoice): ReturnType<typeof setupOf> {
    return setupOf(loadSelected(this.games, selection), choice);
  }

  openSave(selection: Selection, text: string, isWorkbench: boolean): Promise<Attempt<OpenedSave>> {
    return attempt(() => openSave(this.games, selection, text, isWorkbench));
  }

  protected get storage(): Storage {
    this.cached ??= memoryFiles(new Map(this.files));
    return this.cached;
  }

  protected get games(): GameLoader {
    this.loader ??= loaderOfPage(this.storage.reader);
    return this.loader;
  }
}
