/** The text editor, kept in step with a workspace. Each file keeps its own cursor and history. */

import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type StateEffect, type Text, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, type ViewUpdate } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import { isYaml } from "../../engine/project/files.js";
import { inStyleOf, normalizeText } from "../../engine/project/text-style.js";
import type { FileChanges } from "../project/changes.js";
import type { ProjectFiles } from "../project/project.js";
import { showMessage } from "../state/messages.js";
import type { EditorTarget, Workspace } from "../state/workspace.js";
import { appearance } from "./appearance.js";
import { assistance } from "./assistance.js";
import { marginNotes } from "./margin-notes.js";
import { marks, withColours, withMargin } from "./marks.js";
import { changeBetween, composedAccents, offsetOf } from "./places.js";
import { typing } from "./typing.js";
import { diagnosticsOf, fixAtCursor } from "./underlines.js";

/** Marks a change that came from the files, and so need not go back to them. */
const FROM_FILES = Annotation.define<true>();

export interface NameToRename {
  readonly file: string;
  readonly offset: number;
  readonly name: string;
}

export class FileEditor {
  private readonly view: EditorView;
  private readonly left = new Map<string, { state: EditorState; scroll: StateEffect<unknown> }>();
  private readonly disposers: Array<() => void>;
  /** The file in the editor, with the text that was last loaded from it or saved to it. */
  private shown: { file: string; saved: string } | undefined;
  private underlined: { doc: Text; digest: string } | undefined;
  /** The last rename. It stays out of each file's own history, as to undo it in one file would break the game. */
  private renamed: { changes: FileChanges; before: ProjectFiles } | undefined;

  constructor(
    private readonly workspace: Workspace,
    parent: HTMLElement,
    private readonly isReadOnly: boolean,
    private readonly onRename: (target: NameToRename) => void,
  ) {
    this.view = new EditorView({ parent });
    const { file, edits, target } = workspace;
    this.disposers = [
      effect(() => {
        const saved = file.value === undefined ? undefined : edits.files.value.get(file.value);
        const asked = target.value;
        untracked(() => this.follow(file.value, saved ?? "", asked));
      }),
      effect(() => this.underline()),
      effect(() => void this.colour()),
      effect(() => this.annotate()),
    ];
  }

  destroy(): void {
    for (const stop of this.disposers) stop();
    this.view.destroy();
  }

  applyRename(changes: FileChanges, text: string): void {
    const { edits } = this.workspace;
    this.renamed = { changes, before: edits.files.peek() };
    edits.applyWithUndo(changes, { text });
  }

  /** Undoes the last rename in all its files, if none of them has changed since. */
  private undoRename(): boolean {
    const { edits, file } = this.workspace;
    const { changes, before } = this.renamed ?? {};
    if (!before || !changes?.some(([path]) => path === file.peek())) return false;
    if (changes.some(([path, text]) => edits.files.peek().get(path) !== text)) return false;
    edits.takeBack(changes, before);
    return true;
  }

  private askToRename(file: string): boolean {
    const { session } = this.workspace;
    const offset = this.view.state.selection.main.from;
    void session
      .ask((service) => service.renamableAt(session.selection.peek(), file, offset))
      .then((found) => {
        if (found && "refusal" in found) showMessage({ text: found.refusal });
        else if (found) this.onRename({ file, offset, name: found.name });
      });
    return true;
  }

  /** Whether a file's text is the one from just before or just after the last rename. */
  private isOfRename(file: string, saved: string): boolean {
    const change = this.renamed?.changes.find(([path]) => path === file);
    return change !== undefined && (change[1] === saved || this.renamed?.before.get(file) === saved);
  }

  private follow(file: string | undefined, saved: string, target: EditorTarget | undefined): void {
    if (file === undefined) return;
    const { view, shown, left } = this;
    if (shown?.file !== file) {
      if (shown) left.set(shown.file, { state: view.state, scroll: view.scrollSnapshot() });
      view.setState(left.get(file)?.state ?? this.stateFor(file, normalizeText(saved)));
      view.dispatch({ effects: left.get(file)?.scroll ?? EditorView.scrollIntoView(0) });
    }
    if (shown?.file !== file || shown.saved !== saved) {
      const [before, after] = [view.state.doc.toString(), normalizeText(saved)];
      const annotations = [FROM_FILES.of(true), Transaction.addToHistory.of(!this.isOfRename(file, saved))];
      if (before !== after) view.dispatch({ changes: changeBetween(before, after), annotations });
    }
    this.shown = { file, saved };
    if (target?.file !== file) return;
    this.workspace.target.value = undefined;
    const { doc } = view.state;
    const anchor = "line" in target ? offsetOf(doc, target) : Math.min(target.from, doc.length);
    const head = "line" in target ? anchor : Math.min(target.to, doc.length);
    view.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    // In a narrow window, the editor is hidden until the page has been drawn again.
    requestAnimationFrame(() => view.focus());
  }

  private stateFor(file: string, doc: string): EditorState {
    return EditorState.create({
      doc,
      extensions: [
        marks,
        appearance(`The text of ${file}`),
        this.isReadOnly ? EditorState.readOnly.of(true) : history(),
        composedAccents,
        highlightActiveLine(),
        bracketMatching(),
        indentUnit.of("  "),
        isYaml(file) ? [yaml(), typing, assistance(this.workspace, file)] : [],
        keymap.of([
          { key: "Tab", run: acceptCompletion },
          indentWithTab,
          { key: "Mod-.", run: fixAtCursor },
          { key: "F2", run: () => !this.isReadOnly && this.askToRename(file) },
          { key: "Mod-z", run: () => this.undoRename() },
          { key: "F8", run: nextDiagnostic },
          ...defaultKeymap,
          ...historyKeymap,
          ...searchKeymap,
        ]),
        EditorView.updateListener.of((update) => this.save(update)),
      ],
    });
  }

  private save({ docChanged, transactions, state }: ViewUpdate): void {
    if (!docChanged || !this.shown || transactions.some((one) => one.annotation(FROM_FILES))) return;
    this.shown.saved = inStyleOf(this.shown.saved, state.doc.toString());
    this.workspace.edits.apply([[this.shown.file, this.shown.saved]]);
  }

  /** Gives the open file if the worker has checked its present text. Until then, the old marks move with the text. */
  private checkedFile(): string | undefined {
    const { file, session, edits } = this.workspace;
    const path = file.value;
    const isFresh = path !== undefined && session.checked.value?.files.get(path) === edits.files.value.get(path);
    return isFresh && this.shown?.file === path ? path : undefined;
  }

  private underline(): void {
    const { view, workspace } = this;
    const file = this.checkedFile();
    const problems = workspace.testing.problems.value.filter((problem) => problem.file === file);
    const { doc } = view.state;
    const digest = JSON.stringify(problems);
    // Setting the same underlines again would close a tooltip that is being read.
    if (file === undefined || (this.underlined?.doc === doc && this.underlined.digest === digest)) return;
    this.underlined = { doc, digest };
    const diagnostics = diagnosticsOf(doc, problems, (problem) => workspace.fix(problem));
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }

  private async colour(): Promise<void> {
    const { view, workspace } = this;
    const [file, { doc }] = [this.checkedFile(), view.state];
    if (file === undefined) return;
    const { session } = workspace;
    const tokens = await session.ask((service) => service.highlightsOf(session.selection.peek(), file));
    if (tokens && view.state.doc === doc) view.dispatch({ effects: withColours(doc, tokens) });
  }

  private annotate(): void {
    const { view, workspace } = this;
    const file = workspace.file.value;
    const notes = file === undefined ? undefined : marginNotes(workspace, file);
    if (notes && this.shown?.file === file) view.dispatch({ effects: withMargin(view.state.doc, notes) });
  }
}
