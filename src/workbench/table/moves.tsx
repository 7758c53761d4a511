/** Whose turn it is, what is asked next, and the buttons for all that is not on the table. */
import type { VNode } from "preact";
import { useContext, useId } from "preact/hooks";
import { printable, series } from "../../engine/problems/words.js";
import type { PlayProps } from "../play/play-props.js";
import { NO_SEAT } from "../session/play-record.js";
import type { Prompt } from "../session/table/chooser.js";
import type { MoveGroup } from "../session/table/move-buttons.js";
import { TableSpots } from "./face.js";

type MovesProps = PlayProps & { readonly onType: (start: string) => void };

function Turn({ session, playing: { view, record } }: PlayProps): VNode {
  const { turn, dueBot, isPaused } = view;
  const seat = turn === undefined ? undefined : printable(view.seatNames[turn]);
  const line = (text: string, button?: string, act?: () => void): VNode => (
    <div class={dueBot === undefined ? "turn" : "turn waiting"}>
      <strong role="status">{printable(text)}</strong>
      {button && (
        <button type="button" class={dueBot && !isPaused ? undefined : "primary"} onClick={act}>
          {button}
        </button>
      )}
    </div>
  );
  if (dueBot !== undefined) {
    const pause = (): Promise<void> => session.play((game) => game.pauseBots(!isPaused));
    const bot = seat ?? "The computer";
    return isPaused ? line(`${bot} is paused.`, "Go on", pause) : line(`${bot} is thinking.`, "Pause", pause);
  }
  if (turn !== undefined && view.isHiding && turn !== record.viewer) {
    const lookAs = (viewer: number) => () => session.change({ viewer });
    return record.viewer === NO_SEAT
      ? line(`The secrets are hidden. Hand over to ${seat}.`, `I am ${seat}`, lookAs(turn))
      : line(`It is the turn of ${seat}. Hand over.`, "Hide my secrets", lookAs(NO_SEAT));
  }
  if (view.choice.open.length === 0 && !view.choice.question && !view.moves.some(({ isLegal }) => isLegal))
    return line("No move is legal now.");
  const isOnlyPerson = record.bots.filter((bot) => bot === null).length === 1;
  return line(
    seat && !isOnlyPerson ? `${seat} to move` : `Your move${seat && record.bots.length > 1 ? `, ${seat}` : ""}`,
  );
}

function Group({
  session,
  onType,
  group: { action, usage, help, buttons, isLegal },
}: MovesProps & { group: MoveGroup }): VNode {
  const { onTap } = useContext(TableSpots);
  const noteId = useId();
  const isReadOnly = !session.lock.isHeld.value;
  const [name, note] = [printable(action), help && printable(help)];
  if (!buttons[0]?.label) {
    const press = (): void => (usage ? onType(`${action} `) : onTap({ action }));
    return (
      <div class="group bare">
        <button type="button" aria-describedby={note && noteId} aria-disabled={!isLegal || isReadOnly} onClick={press}>
          <b>{usage ? printable(usage) : name.replaceAll("_", " ")}</b>
        </button>
        {note && <small id={noteId}>{note}</small>}
      </div>
    );
  }
  return (
    <div class="group">
      <span>
        <b>{name}</b> <small>{note}</small>
      </span>
      {buttons.map(({ move, name, label }) => (
        <button
          key={JSON.stringify(move)}
          type="button"
          aria-label={name}
          aria-disabled={isReadOnly}
          onClick={() => session.play((game) => game.send(move))}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

function Answers({
  question: { actions, options, typed, canConfirm },
  ...props
}: MovesProps & { question: Prompt }): VNode {
  const { open, chosen, onTap } = useContext(TableSpots);
  return (
    <>
      {actions.map((group) => (
        <Group key={group.action} group={group} {...props} />
      ))}
      {options.length > 0 && (
        <div class="group">
          {options.map(({ id, label }) => (
            <button
              key={id}
              type="button"
              aria-disabled={!open.has(id) && !chosen.has(id)}
              aria-pressed={canConfirm === undefined ? undefined : chosen.has(id)}
              onClick={() => onTap({ id })}
            >
              {label}
            </button>
          ))}
          {typed && (
            <button type="button" onClick={() => props.onType(typed)}>
              Type another
            </button>
          )}
        </div>
      )}
      <div class="decide">
        <button type="button" onClick={() => onTap("cancel")}>
          Cancel
        </button>
        {canConfirm !== undefined && (
          <button type="button" class="primary" aria-disabled={!canConfirm} onClick={() => onTap("confirm")}>
            Confirm
          </button>
        )}
      </div>
    </>
  );
}

export function Moves(props: MovesProps): VNode {
  const {
    moves,
    choice: { question, refusal, hints },
  } = props.playing.view;
  const names = hints.map(({ action }) => action.replaceAll("_", " "));
  const advice =
    hints.length === 1 && hints[0].help
      ? hints[0].help
      : names.length > 0
        ? `Choose on the table: ${series(names, "or")}`
        : "";
  return (
    <fieldset disabled={!props.session.lock.isHeld.value}>
      <Turn {...props} />
      <p class={refusal ? "prompt refused" : "prompt"} role="status">
        {printable(refusal ?? question?.text ?? advice)}
      </p>
      <div class="groups">
        {question ? (
          <Answers question={question} {...props} />
        ) : (
          moves.map((group) => <Group key={group.action} group={group} {...props} />)
        )}
      </div>
    </fieldset>
  );
}
