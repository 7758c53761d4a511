/** The workbench's frame: the header, the files and the editor, and beside them Play, Test or Balance. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted, printable } from "../engine/problems/words.js";
import { BalancePane } from "./balance/balance-pane.js";
import { ConflictBar } from "./panes/conflicts.js";
import { DownloadDialog } from "./panes/download-dialog.js";
import { EditPane } from "./panes/edit-pane.js";
import { KeepDialog } from "./panes/file-dialogs.js";
import { FilesPane } from "./panes/files-pane.js";
import { HelpDialog } from "./panes/help-dialog.js";
import { OpenDialog } from "./panes/open-dialog.js";
import { PrintDialog } from "./panes/print-dialog.js";
import { TestPane } from "./panes/test-pane.js";
import { DialogButton } from "./parts/dialog.js";
import { Header } from "./parts/header.js";
import { MessageBar } from "./parts/message-bar.js";
import { Callout, OpenPlace } from "./parts/notice.js";
import { ReadOnlyBar } from "./parts/read-only.js";
import { PlayPane, RulesInPlay } from "./play/play-pane.js";
import type { Projects } from "./state/projects.js";
import { acceptDrops } from "./state/workbook-intake.js";
import type { Screen, Workspace } from "./state/workspace.js";

/** Each screen has a label, and a selector for what takes the focus when its shortcut is pressed. */
const SCREENS: ReadonlyArray<readonly [Screen, label: string, focus: string]> = [
  ["files", "Files", ".files [aria-current=true], .files button"],
  ["edit", "Edit", ".editor .cm-content"],
  ["play", "Play", ".table button[aria-disabled=false], .moves button"],
  ["test", "Test", ".test button"],
  ["balance", "Balance", ".balance :is(select, input)"],
];

function Badge({ workspace: { testing }, screen }: { workspace: Workspace; screen: Screen }): VNode | null {
  const { passed, failed } = testing.counts.value;
  const errors = testing.problems.value.filter(({ severity }) => severity === "error").length;
  const badge = (tone: string, text: number | string, label: string): VNode => (
    <span class={`badge ${tone}`} role="img" aria-label={label} title={label}>
      {text}
    </span>
  );
  if (screen === "edit" && errors > 0) return badge("failing", errors, counted(errors, "error"));
  if (screen !== "test" || passed + failed === 0) return null;
  if (testing.isRunning.value) return badge("stale", failed || passed, "running");
  return failed > 0 ? badge("failing", failed, `${failed} failed`) : badge("passing", passed, `${passed} passed`);
}

/** A wide window always shows the files and the editor, and so has no buttons for them. */
function Tabs({ workspace, isNarrow }: { workspace: Workspace; isNarrow: boolean }): VNode {
  const current = isNarrow ? workspace.screen.value : workspace.pane.value;
  return (
    <nav class={isNarrow ? "tabs narrow" : "tabs wide"} aria-label="Screens">
      {SCREENS.slice(isNarrow ? 0 : 2).map(([screen, label]) => (
        <button key={screen} type="button" aria-current={screen === current} onClick={() => workspace.show(screen)}>
          {label} <Badge workspace={workspace} screen={screen} />
        </button>
      ))}
      {!isNarrow && (
        <button type="button" class="widen" onClick={() => workspace.toggleWidth()}>
          {workspace.isWidened.value ? "Show the editor" : "Hide the editor"}
        </button>
      )}
    </nav>
  );
}

function useScreenKeys(workspace: Workspace): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      // On some keyboard layouts, Alt and a digit type a character that YAML needs, such as # or [.
      const isChord = event.altKey && !event.ctrlKey && !event.metaKey && !/^[#[\]{}|@]$/.test(event.key);
      const index = SCREENS.findIndex((_, i) => event.code === `Digit${i + 1}`);
      if (!isChord || index < 0 || document.querySelector("dialog[open]")) return;
      const [screen, , focus] = SCREENS[index];
      event.preventDefault();
      workspace.show(screen);
      requestAnimationFrame(() => document.querySelector<HTMLElement>(focus)?.focus());
    };
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, [workspace]);
}

function Bench({ workspace }: { workspace: Workspace }): VNode {
  const { session, pane, screen, isWidened } = workspace;
  useScreenKeys(workspace);
  useEffect(() => acceptDrops(workspace), [workspace]);
  return (
    <OpenPlace.Provider value={(place) => workspace.open(place)}>
      <main class={isWidened.value ? "bench widened" : "bench"} data-screen={screen.value}>
        <FilesPane workspace={workspace} />
        <EditPane workspace={workspace} />
        <div class="side">
          <Tabs workspace={workspace} isNarrow={false} />
          <div class="pane with-play" inert={pane.value !== "play"}>
            <PlayPane session={session}>
              <DialogButton label="Keep as scenario" disabled={!workspace.lock.isHeld.value}>
                {(close) => <KeepDialog workspace={workspace} onClose={close} />}
              </DialogButton>
              <DialogButton label="Print cards">
                {(close) => <PrintDialog session={session} onClose={close} />}
              </DialogButton>
            </PlayPane>
            <RulesInPlay session={session} />
          </div>
          {pane.value === "test" && (
            <div class="pane">
              <TestPane workspace={workspace} />
            </div>
          )}
          <div class="pane" inert={pane.value !== "balance"}>
            <BalancePane key={session.selection.value.game} workspace={workspace} />
          </div>
        </div>
      </main>
      <Tabs workspace={workspace} isNarrow />
    </OpenPlace.Provider>
  );
}

export function App({ projects }: { projects: Projects }): VNode {
  const [dialog, setDialog] = useState<"Open" | "Download" | "Help">();
  const workspace = projects.workspace.value;
  const { project, edits, session, lock } = workspace;
  const edited = edits.work.value.changes.length;
  const close = (): void => setDialog(undefined);
  return (
    <>
      <Header session={session} onSelect={(game) => workspace.selectGame(game)}>
        {project !== projects.own && <span class="kept">{printable(project.name)}</span>}
        {edited > 0 && !edits.storingFailed.value && (
          <span class="kept">{counted(edited, "edited file")}, kept in this browser</span>
        )}
        {(["Open", "Download", "Help"] as const).map((name) => (
          <button key={name} type="button" class="quiet" onClick={() => setDialog(name)}>
            {name}
          </button>
        ))}
      </Header>
      <ReadOnlyBar lock={lock} what="project" />
      <ConflictBar workspace={workspace} />
      {session.storingFailed.value && !edits.storingFailed.value && (
        <Callout tone="warning">
          This browser has no room for the game in progress. Under Open, forget a project.
        </Callout>
      )}
      {edits.storingFailed.value && (
        <Callout tone="warning">
          This browser cannot store your edits, so they are lost when the page closes. Use Download to keep them.
        </Callout>
      )}
      <Bench key={project.id} workspace={workspace} />
      {dialog === "Open" && <OpenDialog projects={projects} onClose={close} />}
      {dialog === "Download" && <DownloadDialog workspace={workspace} onClose={close} />}
      {dialog === "Help" && <HelpDialog onClose={close} />}
      <MessageBar />
    </>
  );
}
