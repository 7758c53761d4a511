/** Print cards. While the dialog is open, the sheets lie unseen in the page, and they are all that the browser prints. */
import { render, type VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Face } from "../../engine/play/table/table.js";
import { counted, printable } from "../../engine/problems/words.js";
import { Dialog } from "../parts/dialog.js";
import { Select } from "../parts/fields.js";
import { NoticeCallout } from "../parts/notice.js";
import type { Notice } from "../session/notice.js";
import type { Deck } from "../session/playtest/printing.js";
import type { Session } from "../state/session.js";

const PER_SHEET = 9;
/** The edges of the cards on a sheet, in millimetres. */
const [ACROSS, DOWN] = [63, 88].map((size) => [0, 1, 2, 3].map((i) => i * size));
const CUT_MARKS = [...ACROSS.map((x) => `M${x} -1v-6M${x} 265v6`), ...DOWN.map((y) => `M-1 ${y}h-6M190 ${y}h6`)].join(
  "",
);

/** The size of type at which a text fits an area in square millimetres. A line break wastes about half a line. */
function sizeToFit(text: string, area: number, most: number): string {
  return `${Math.min(most, Math.sqrt(area / (text.length + 16 * text.split("\n").length)))}mm`;
}

function PrintedCard({ face: { title = "", corner, text = "", icon, colour, piece } }: { face: Face }): VNode {
  return (
    <div class="printed" style={{ "--paint": colour }}>
      <div>
        <b style={{ fontSize: sizeToFit(title, 750, 5.2) }}>{printable(title)}</b>
        {corner && <span>{printable(corner)}</span>}
      </div>
      {(icon || piece) && <figure style={{ color: piece }}>{printable(icon ?? "●")}</figure>}
      <p style={{ fontSize: sizeToFit(text, icon || piece ? 1900 : 3000, 4.2) }}>{printable(text)}</p>
    </div>
  );
}

function Sheets({ faces }: Pick<Deck, "faces">): VNode {
  const starts = Array.from({ length: Math.ceil(faces.length / PER_SHEET) }, (_, i) => i * PER_SHEET);
  return (
    <>
      {starts.map((start) => (
        <div class="sheet" key={start}>
          <svg viewBox="-7 -7 203 278" aria-hidden="true">
            <path d={CUT_MARKS} />
          </svg>
          {faces.slice(start, start + PER_SHEET).map((face) => PrintedCard({ face }))}
        </div>
      ))}
    </>
  );
}

export function PrintDialog({ session, onClose }: { session: Session; onClose: () => void }): VNode {
  const [wanted, setWanted] = useState<string>();
  const [deck, setDeck] = useState<Deck>();
  const [notice, setNotice] = useState<Notice>();
  useEffect(() => {
    void session
      .ask((service) => service.deck(session.selection.peek(), wanted))
      .then((result) => {
        if (result && "value" in result) setDeck(result.value);
        setNotice(result && "notice" in result ? result.notice : undefined);
      });
  }, [session, wanted]);
  const faces = notice ? undefined : deck?.faces;
  useLayoutEffect(() => {
    const paper = document.body.appendChild(Object.assign(document.createElement("div"), { className: "sheets" }));
    render(<Sheets faces={faces ?? []} />, paper);
    return () => paper.remove();
  }, [faces]);
  return (
    <Dialog
      title="Print cards"
      action="Print"
      onSubmit={() => print()}
      onClose={onClose}
      objection={faces ? undefined : ""}
    >
      {deck && (
        <Select
          label="Table"
          value={wanted ?? deck.table}
          choices={deck.tables.map((name) => [name, name])}
          onChange={setWanted}
        />
      )}
      {notice && <NoticeCallout tone="error" notice={notice} />}
      {faces && (
        <>
          <div class="proof">
            <PrintedCard face={faces[0]} />
          </div>
          <p class="hint">
            {counted(faces.length, "card")} of 63 by 88 mm, on {counted(Math.ceil(faces.length / PER_SHEET), "page")} of
            A4 or Letter. Print at 100%, and cut along the marks.
          </p>
        </>
      )}
    </Dialog>
  );
}
