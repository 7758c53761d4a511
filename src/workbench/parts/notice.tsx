/** Shows notices, with links to the places in the rules that they name. */
import { createContext, type RenderableProps, type VNode } from "preact";
import { useContext } from "preact/hooks";
import { fileName, printable } from "../../engine/problems/words.js";
import type { Notice } from "../session/notice.js";

export interface FileLine {
  readonly file: string;
  readonly line: number;
  readonly column?: number;
}

/** Opens a place in the editor. A page for play alone has no editor, so it provides no such function, and shows no place. */
export const OpenPlace = createContext<((place: FileLine) => void) | undefined>(undefined);

export function PlaceLink({ file, line, column }: FileLine): VNode | null {
  const open = useContext(OpenPlace);
  const text = printable(`${fileName(file)}:${line}`);
  if (!open) return null;
  return (
    <button type="button" class="place link" title={file} onClick={() => open({ file, line, column })}>
      {text}
    </button>
  );
}

export function NoticeText({ message, hint, at }: Notice): VNode {
  return (
    <div class="notice-text">
      {at && /\.\w+$/.test(at.file) && <PlaceLink {...at} />} <span>{printable(message)}</span>
      {hint && <div class="hint">{printable(hint)}</div>}
    </div>
  );
}

type Tone = "error" | "warning" | "info";

export function Callout({ tone, children }: RenderableProps<{ tone: Tone }>): VNode {
  return (
    <div class={`callout ${tone}`} role="status">
      {children}
    </div>
  );
}

export function NoticeCallout({ tone, notice }: { tone: Tone; notice: Notice }): VNode {
  return (
    <Callout tone={tone}>
      <NoticeText {...notice} />
    </Callout>
  );
}
