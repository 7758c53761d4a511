/** Shows the lines that both sides of a merge changed, so that the person can choose between them. */
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { counted, fileName, printable } from "../../engine/problems/words.js";
import { Dialog } from "../parts/dialog.js";
import { Select, type SelectOptions } from "../parts/fields.js";
import { Callout } from "../parts/notice.js";
import { type Choice, type Conflict, regionsOf, resolve } from "../project/merge.js";
import type { Workspace } from "../state/workspace.js";

const CONTEXT_LINES = 2;
const CHOICES: readonly Choice[] = ["earlier", "current", "both"];
const LABELS = { earlier: "Your earlier edit", current: "This version", both: "Both" };

function Side({ side, lines, isDeleted }: { side: Choice; lines: readonly string[]; isDeleted: boolean }): VNode {
  return (
    <div class={`side-${side}`}>
      <span class="hint">{LABELS[side]}</span>
      <pre>{printable(lines.length > 0 ? lines.join("\n") : isDeleted ? "(the file is deleted)" : "(no lines)")}</pre>
    </div>
  );
}

function ConflictDialog({
  workspace: { edits },
  conflict,
  onClose,
}: {
  workspace: Workspace;
  conflict: Conflict;
  onClose: () => void;
}): VNode {
  const [choices, setChoices] = useState<ReadonlyMap<number, Choice>>(new Map());
  const regions = useMemo(() => regionsOf(conflict), [conflict]);
  const { path, earlier, current } = conflict;
  const choiceAt = (index: number): Choice => choices.get(index) ?? "earlier";
  const offered = earlier === null || current === null ? CHOICES.slice(0, 2) : CHOICES;
  const options: SelectOptions = offered.map((choice) => [choice, LABELS[choice]]);
  const apply = (): void => {
    const text = resolve(conflict, choiceAt, edits.files.peek().get(path) ?? null);
    const conflicts = edits.work.peek().conflicts.filter((other) => other !== conflict);
    edits.applyWithUndo([[path, text]], { text: `${path} has the lines that you chose.` }, { conflicts });
    onClose();
  };
  const contextAt = (index: number, from: number, to?: number): string => {
    const region = regions[index];
    return Array.isArray(region) ? printable(region.slice(from, to).join("\n")) : "";
  };
  const choose = (index: number, name: string): void =>
    setChoices(new Map(choices).set(index, CHOICES.find((one) => one === name) ?? "earlier"));
  return (
    <Dialog title={printable(path)} action="Apply" onSubmit={apply} onClose={onClose}>
      {regions.map(
        (region, index) =>
          !Array.isArray(region) && (
            <section class="conflict" key={index}>
              <pre>{contextAt(index - 1, -CONTEXT_LINES)}</pre>
              <Side side="earlier" lines={region.earlier} isDeleted={earlier === null} />
              <Side side="current" lines={region.current} isDeleted={current === null} />
              <pre>{contextAt(index + 1, 0, CONTEXT_LINES)}</pre>
              <Select label="Keep" value={choiceAt(index)} choices={options} onChange={(name) => choose(index, name)} />
            </section>
          ),
      )}
    </Dialog>
  );
}

export function ConflictBar({ workspace }: { workspace: Workspace }): VNode | null {
  const [open, setOpen] = useState<Conflict>();
  const { conflicts } = workspace.edits.work.value;
  if (conflicts.length === 0) return null;
  const others = conflicts.length > 1 ? ` and ${counted(conflicts.length - 1, "other file")}` : "";
  const consequence = conflicts.some(({ current }) => current === null)
    ? "Yours are kept until you choose, but the game may not read a file that this version no longer has."
    : "Yours are in use until you choose.";
  return (
    <>
      <Callout tone="warning">
        <div>
          Your earlier edits and this version differ in {printable(fileName(conflicts[0].path))}
          {others}. {consequence}
        </div>
        <button type="button" disabled={!workspace.lock.isHeld.value} onClick={() => setOpen(conflicts[0])}>
          Compare
        </button>
      </Callout>
      {open && conflicts.includes(open) && (
        <ConflictDialog workspace={workspace} conflict={open} onClose={() => setOpen(undefined)} />
      )}
    </>
  );
}
