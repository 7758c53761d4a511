/** A row of cards, or a pile. */
import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Card, Face, Panel } from "../../engine/play/table/table.js";
import { counted, printable } from "../../engine/problems/words.js";
import { spotOf } from "../session/table/spots.js";
import { Piece, spotProps, TableSpots } from "./face.js";

type CardsPanel = Panel & { is: "cards" };

const MOST_BACKS = 15;

/** A face with no more than a few letters, such as a playing card's or a die's, is set small. */
function isBrief({ title = "", text, corner = "" }: Face): boolean {
  return text === undefined && [...title, ...corner].length <= 4;
}

function FaceUp({ spot, card: { face }, isFirst }: { spot: string; card: Card; isFirst: boolean }): VNode {
  const spots = useContext(TableSpots);
  const { title, corner, icon, piece, text } = face;
  const actions = spots.open.get(spot);
  // Beside an icon, the corner leaves the title the whole width of the card.
  const badge = corner && <span class="corner"> {printable(corner)}</span>;
  const isTabStop = isFirst || actions !== undefined || spots.chosen.has(spot);
  return (
    <button
      type="button"
      class="play-card"
      data-actions={actions ? printable(actions.replaceAll("_", " ")) : undefined}
      tabIndex={isTabStop ? 0 : -1}
      {...spotProps(spots, spot, title ?? icon ?? "Card", face)}
    >
      <span class="card-head">
        <b>{printable(title ?? "")}</b>
        {!icon && badge}
      </span>
      <span class="card-body">
        {" "}
        {icon && (
          <span class="card-icon">
            {printable(icon)}
            {badge}
          </span>
        )}
        {piece && <Piece colour={piece} />} {text && <span class="card-text">{printable(text)}</span>}
      </span>
    </button>
  );
}

function moveFocus(event: KeyboardEvent): void {
  const card = event.target as HTMLElement;
  const [next, previous] = [card.nextElementSibling, card.previousElementSibling];
  const to = { ArrowRight: next, ArrowDown: next, ArrowLeft: previous, ArrowUp: previous }[event.key];
  if (!(to instanceof HTMLButtonElement)) return;
  event.preventDefault();
  to.focus();
}

export function Cards({ panel }: { panel: CardsPanel }): VNode {
  const { cards, count, isPile } = panel;
  const { changed } = useContext(TableSpots);
  if (count === 0) return <p class="no-cards">None</p>;
  const faces = cards.filter(({ isBack }) => !isBack);
  const backs = Math.min(cards.length - faces.length, MOST_BACKS);
  const classes = ["cards", isPile && "pile", faces.every(({ face }) => isBrief(face)) && "brief"];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys are pressed on the buttons inside it
    <div class={classes.filter(Boolean).join(" ")} onKeyDown={moveFocus}>
      {faces.map((card, i) => (
        <FaceUp key={card.key} spot={spotOf(panel, card.key)} card={card} isFirst={i === 0} />
      ))}
      {backs > 0 && (
        <span class="backs" role="img" aria-label={`${counted(count - faces.length, "card")}, face down`}>
          {Array.from({ length: backs }, (_, i) => (
            <span key={i} />
          ))}
        </span>
      )}
      {(isPile || backs > 0 || count > cards.length) && (
        <span class="card-count" data-changed={changed.has(panel.key) || undefined}>
          {count}
        </span>
      )}
    </div>
  );
}
