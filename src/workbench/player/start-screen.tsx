/** The opening screen of a page to play: what the game is, its questions, and who plays. */
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { fold, printable } from "../../engine/problems/words.js";
import type { Settled } from "../page.js";
import { Select, type SelectOptions, VERBATIM } from "../parts/fields.js";
import { FRIENDS, newSeed } from "../session/play-record.js";
import type { Question, StartChoice, StartForm } from "../session/playtest/start.js";
import type { Session } from "../state/session.js";

const MOST_CHIPS = 12;

/** Turns a name from the rules, such as `hold_at_20`, into "Hold at 20". */
export function labelOf(name: string): string {
  return printable(name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase()));
}

interface ChipsProps {
  readonly label: string;
  readonly value: string;
  readonly choices: SelectOptions;
  readonly onChange: (value: string) => void;
}

/** One choice among a few, as radio buttons that look like keys. Many are a list. */
function Chips({ label, value, choices, onChange }: ChipsProps): VNode {
  const name = useId();
  if (choices.length > MOST_CHIPS) return <Select label={label} value={value} choices={choices} onChange={onChange} />;
  return (
    <fieldset class="chips">
      <legend>{label}</legend>
      {choices.map(([choice, text]) => (
        <label key={choice}>
          <input type="radio" name={name} checked={choice === value} onChange={() => onChange(choice)} />
          {text}
        </label>
      ))}
    </fieldset>
  );
}

function Answer(props: { question: Question; value?: string; onChange: (value: string) => void }): VNode {
  const { question, value, onChange } = props;
  const { ask, usual, choices, isCount, objection } = question;
  const id = useId();
  const wordFor = (choice: string): string => (choice === "true" ? "Yes" : choice === "false" ? "No" : labelOf(choice));
  return (
    <div class="field">
      {choices ? (
        <Chips
          label={printable(ask)}
          value={value ?? usual}
          choices={choices.map((choice) => [choice, wordFor(choice)])}
          onChange={onChange}
        />
      ) : (
        <>
          <label for={id}>{printable(ask)}</label>
          <input
            {...VERBATIM}
            id={id}
            value={value ?? ""}
            placeholder={usual}
            inputMode={isCount ? "numeric" : undefined}
            aria-invalid={objection !== undefined}
            aria-describedby={`${id}-objection`}
            onInput={(event) => onChange(event.currentTarget.value)}
          />
        </>
      )}
      <p class="objection" id={`${id}-objection`} role="status">
        {objection}
      </p>
    </div>
  );
}

/** An answer that is left empty is the usual one. */
export function answersGiven(typed: ReadonlyMap<string, string>): StartChoice["answers"] {
  return [...typed].flatMap(([name, text]) => (text.trim() === "" ? [] : [[name, text.trim()] as const]));
}

/** Asks the worker for the form as the answers change. The last form stays on show meanwhile. */
export function useStartForm(session: Session, typed: ReadonlyMap<string, string>): StartForm | undefined {
  const [form, setForm] = useState<StartForm>();
  const selection = session.selection.value;
  useEffect(() => {
    void session
      .ask((service) => service.startForm(selection, answersGiven(typed)))
      .then((result) => result && "value" in result && setForm(result.value));
  }, [session, selection.game, typed]);
  return form;
}

interface StartProps {
  readonly session: Session;
  readonly settled: Settled;
  readonly onStart: () => void;
  /** These go under the button that starts the game. */
  readonly children: ComponentChildren;
}

export function StartScreen({ session, settled, onStart, children }: StartProps): VNode | null {
  // The last game may have come from a save, whose answers must not replace those that the author has settled.
  const lastAnswers = session.playing.peek()?.record.answers.filter(([name]) => !settled.answered.includes(name));
  const [typed, setTyped] = useState(() => new Map(lastAnswers));
  const [chosen, setChosen] = useState<{ isAlone?: boolean; bot?: string; as?: string }>({});
  const [isStarting, setStarting] = useState(false);
  const form = useStartForm(session, typed);
  const isShown = form !== undefined;
  useEffect(() => {
    if (document.activeElement === document.body) document.querySelector("h1")?.focus({ preventScroll: true });
  }, [isShown]);
  if (!form) return null;
  const { title, about, seatNames, levels, bots, leftSeats } = form;
  const questions = form.questions.filter(({ name }) => !settled.answered.includes(name));
  const seatOf = (name = ""): string | undefined => seatNames.find((seat) => fold(seat) === fold(name));
  const settledSeat = seatOf(settled.as);
  const fitsSeat = (one: string): boolean => !settledSeat || (leftSeats.get(one) ?? settledSeat) === settledSeat;
  const opponents = [...levels, ...bots.filter(fitsSeat)];
  const bot = [chosen.bot, "fair", ...opponents].find((one) => one !== undefined && opponents.includes(one));
  const against = settled.against ?? (chosen.isAlone === false ? undefined : bot) ?? FRIENDS;
  const onlySeat = settledSeat ?? leftSeats.get(against);
  const as = onlySeat ?? seatOf(chosen.as) ?? seatNames[0];
  const asksWho = settled.against === undefined && bot !== undefined;

  const start = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (isStarting) return;
    setStarting(true);
    const choice = { answers: answersGiven(typed), against, as };
    const setup = await session.ask((service) => service.setup(session.selection.peek(), choice));
    if (setup) await session.restart({ ...setup, seed: newSeed(), isBegun: true });
    setStarting(false);
    if (setup) onStart();
  };
  return (
    <form class="start" onSubmit={start}>
      <h1 tabIndex={-1}>{printable(title)}</h1>
      {about && <p class="lede">{printable(about.trim())}</p>}
      {questions.map((question) => (
        <Answer
          key={question.name}
          question={question}
          value={typed.get(question.name)}
          onChange={(text) => setTyped(new Map(typed).set(question.name, text))}
        />
      ))}
      {asksWho && (
        <Chips
          label="Play against"
          value={against === FRIENDS ? FRIENDS : "computer"}
          choices={[
            ["computer", "The computer"],
            [FRIENDS, "Friends on this device"],
          ]}
          onChange={(who) => setChosen({ ...chosen, isAlone: who !== FRIENDS })}
        />
      )}
      {asksWho && against !== FRIENDS && opponents.length > 1 && (
        <Chips
          label="How the computer plays"
          value={against}
          choices={opponents.map((one) => [one, labelOf(one)])}
          onChange={(one) => setChosen({ ...chosen, bot: one })}
        />
      )}
      {against !== FRIENDS && seatNames.length > 1 && !onlySeat && (
        <Chips
          label="Play as"
          value={as}
          choices={seatNames.map((seat) => [seat, printable(seat)])}
          onChange={(seat) => setChosen({ ...chosen, as: seat })}
        />
      )}
      {!asksWho && against === FRIENDS && seatNames.length > 1 && (
        <p class="hint">This game is for {seatNames.length} people, who share this device.</p>
      )}
      <button type="submit" class="primary" disabled={!session.lock.isHeld.value} aria-disabled={isStarting}>
        Play
      </button>
      <div class="others">{children}</div>
    </form>
  );
}
