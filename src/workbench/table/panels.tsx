/** The panels of a table, in their order. */
import type { RenderableProps, VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Panel } from "../../engine/play/table/table.js";
import { printable } from "../../engine/problems/words.js";
import { NoticeText } from "../parts/notice.js";
import { spotOf } from "../session/table/spots.js";
import { Cards } from "./cards.js";
import { TableSpots } from "./face.js";
import { Grid } from "./grid.js";

/** A panel that opens and closes. What it holds is made only while it is open. */
export function Folded(props: RenderableProps<{ title: string; class?: string; startsOpen?: boolean }>): VNode {
  const [isOpen, setOpen] = useState(props.startsOpen ?? false);
  return (
    <details class={`panel ${props.class ?? ""}`} open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{printable(props.title)}</summary>
      {isOpen && props.children}
    </details>
  );
}

function Content({ panel }: { panel: Panel }): VNode {
  const { changed } = useContext(TableSpots);
  if (panel.is === "cards") return <Cards panel={panel} />;
  if (panel.is === "grid") return <Grid panel={panel} />;
  if (panel.is === "fault") return <NoticeText message={panel.message} at={panel.at} />;
  const lines = printable(panel.text).split("\n");
  return (
    <p class="panel-text">
      {lines.flatMap((line, i) => [
        i > 0 && "\n",
        changed.has(spotOf(panel, i)) ? <mark key={line}>{line}</mark> : line,
      ])}
    </p>
  );
}

function PanelBox({ panel }: { panel: Panel }): VNode {
  const { is, title, name, isFolded } = panel;
  const { changed } = useContext(TableSpots);
  const content = <Content panel={panel} />;
  if (isFolded)
    return <Folded title={title ?? name[0].toUpperCase() + name.slice(1).replaceAll("_", " ")}>{content}</Folded>;
  const isSmall = panel.is === "cards" && (panel.isPile || panel.cards.every(({ isBack }) => isBack));
  return (
    <div class={`panel of-${is}${isSmall ? " small" : ""}`}>
      {title && <h2>{changed.has(panel.key) && !isSmall ? <mark>{printable(title)}</mark> : printable(title)}</h2>}
      {content}
    </div>
  );
}

/** The short texts that a layout starts with, such as the score, stay in view while the rest scrolls. */
export function splitPinned(panels: readonly Panel[]): [pinned: Panel[], rest: Panel[]] {
  const end = panels.findIndex((panel) => !panel.isFolded && (panel.is !== "text" || panel.text.length > 90));
  // In a layout of short texts alone, those before the first heading stay.
  const heading = panels.findIndex(({ title, isFolded }) => title || isFolded);
  const pinned = panels
    .slice(0, Math.max(end < 0 ? heading : end, 0))
    .filter(({ isFolded }) => !isFolded)
    .slice(0, 6);
  return [pinned, panels.filter((panel) => !pinned.includes(panel))];
}

export function Panels({ panels }: { panels: readonly Panel[] }): VNode {
  return (
    <>
      {panels.map((panel) => (
        <PanelBox key={panel.key} panel={panel} />
      ))}
    </>
  );
}
