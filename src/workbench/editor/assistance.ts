/** Adds completion, hover cards and "go to definition" to the editor. The worker gives the answers. */
import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { activateHover, EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import { fileName, printable } from "../../engine/problems/words.js";
import type { NameInfo } from "../../language/name-info.js";
import type { Workspace } from "../state/workspace.js";

type Name = NameInfo & { readonly value?: string };

function element(tag: string, className: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { className, textContent: printable(text) });
}

function cardFor({ name, what, type, about, value, definition }: Name, workspace: Workspace): HTMLElement {
  const card = element("div", "name-card", "");
  card.append(
    element("code", "", type ? `${name}${type.startsWith("(") ? "" : ": "}${type}` : name),
    element("span", "hint", what),
  );
  if (about) card.append(element("p", "", about));
  if (value !== undefined) card.append(element("pre", "", `Now: ${value}`));
  if (definition) {
    const link = element("button", "link", `Go to its definition, in ${fileName(definition.file)}`);
    link.addEventListener("click", () => workspace.open(definition));
    card.append(link);
  }
  return card;
}

export function assistance(workspace: Workspace, file: string): Extension {
  const { session } = workspace;
  const nameAt = (offset: number): Promise<Name | undefined> =>
    session.ask((service) => service.nameAt(session.selection.peek(), file, offset));
  const goTo = async (offset: number): Promise<void> => {
    const { definition } = (await nameAt(offset)) ?? {};
    if (definition) workspace.open(definition);
  };

  const complete = async (context: CompletionContext): Promise<CompletionResult | null> => {
    if (!context.explicit && !context.matchBefore(/[\p{L}_][\p{L}\p{N}_]*|[\p{L}\p{N}_)\]]\.|[ (]['"]|\{/u))
      return null;
    const found = await session.ask((service) => service.completionsAt(session.selection.peek(), file, context.pos));
    if (!found || found.from > context.pos) return null;
    const options = found.offers.map(({ label, insert, kind, detail, info }, i) => ({
      label,
      apply: insert,
      type: kind,
      detail,
      info,
      sortText: String(i).padStart(6, "0"),
    }));
    return { from: found.from, options, validFor: /^[\p{L}\p{N}_]+$/u };
  };

  const describe = async (view: EditorView, offset: number): Promise<Tooltip | null> => {
    const name = await nameAt(offset);
    if (!name || name.to > view.state.doc.length) return null;
    return { pos: name.from, end: name.to, above: true, create: () => ({ dom: cardFor(name, workspace) }) };
  };

  const atCursor = (act: (view: EditorView, offset: number) => unknown) => (view: EditorView) => {
    act(view, view.state.selection.main.head);
    return true;
  };
  return [
    autocompletion({ override: [complete], icons: false, activateOnTypingDelay: 50 }),
    // The completion list scrolls, so the rules of accessibility require that it can take the focus.
    EditorView.updateListener.of(({ view }) => view.dom.querySelector("[role=listbox]")?.setAttribute("tabindex", "0")),
    hoverTooltip(describe, { hideOnChange: true }),
    keymap.of([
      { key: "F12", run: atCursor((_, offset) => goTo(offset)) },
      { key: "Mod-b", run: atCursor((_, offset) => goTo(offset)) },
      { key: "Mod-i", run: atCursor((view, offset) => activateHover(view, offset, 1)) },
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const offset = (event.ctrlKey || event.metaKey) && event.button === 0 ? view.posAtCoords(event) : null;
        if (offset !== null) void goTo(offset);
        return offset !== null;
      },
    }),
  ];
}
