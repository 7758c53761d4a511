/** The bar above a game: New game, Undo, who plays each seat, and the steps of a save. A page to play has its own. */
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { printable } from "../../engine/problems/words.js";
import { Dialog, DialogButton } from "../parts/dialog.js";
import { Checkbox, Select, type SelectOptions, TextField } from "../parts/fields.js";
import { Callout } from "../parts/notice.js";
import { answersGiven } from "../player/start-screen.js";
import { newSeed } from "../session/play-record.js";
import type { PlayProps } from "./play-props.js";

function NewGame({ session, playing: { facts, record }, onClose }: PlayProps & { onClose: () => void }): VNode {
  const [seed, setSeed] = useState("");
  const [answers, setAnswers] = useState(new Map(record.answers));
  const start = (): void => {
    void session.restart({ seed: seed.trim() || newSeed(), answers: answersGiven(answers) });
    onClose();
  };
  return (
    <Dialog title="New game" action="Start" onSubmit={start} onClose={onClose}>
      <TextField label="Seed" value={seed} onChange={setSeed} placeholder="A new one" offers={[record.seed]} />
      <p class="hint">
        The same seed and the same moves give the same game. This game's seed is {printable(record.seed)}.
      </p>
      {facts.questions.map(({ name, ask, usual }) => (
        <TextField
          key={name}
          label={printable(ask)}
          value={answers.get(name) ?? ""}
          placeholder={usual}
          onChange={(text) => setAnswers(new Map(answers).set(name, text))}
        />
      ))}
    </Dialog>
  );
}

/** Steps through a save that was opened, until a new move is made in it. */
function Stepper({ session, playing: { record } }: PlayProps): VNode | null {
  if (record.ahead === undefined) return null;
  const total = record.steps.length;
  const at = total - record.ahead;
  const go = (to: number): Promise<void> => session.change({ ahead: total - Math.max(0, Math.min(total, to)) });
  return (
    <fieldset class="stepper" disabled={!session.lock.isHeld.value}>
      <button type="button" aria-disabled={at === 0} onClick={() => go(at - 1)}>
        Step back
      </button>
      <input
        type="range"
        aria-label="Steps of the save"
        max={total}
        value={at}
        onChange={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <span>{`${at} of ${total}`}</span>
      <button type="button" aria-disabled={at === total} onClick={() => go(at + 1)}>
        Step on
      </button>
    </fieldset>
  );
}

export function Toolbar(props: PlayProps & { children?: ComponentChildren }): VNode {
  const { session, playing } = props;
  return (
    <>
      <Controls {...props} />
      <Stepper session={session} playing={playing} />
      {playing.record.save !== undefined && (
        <Callout tone="info">
          <div>This save goes differently under the project's rules, so it is played by its own.</div>
          <button type="button" onClick={() => session.change({ save: undefined })}>
            Use the project's rules
          </button>
        </Callout>
      )}
    </>
  );
}

function Controls({ session, playing, children }: PlayProps & { children?: ComponentChildren }): VNode {
  const { facts, record, view } = playing;
  const [isUnfolded, setUnfolded] = useState(false);
  const isReadOnly = !session.lock.isHeld.value;
  const bots = new Set([...facts.bots, ...record.bots.filter((bot) => bot !== null)]);
  const players: SelectOptions = [["", "Person"], ...[...bots].map((bot) => [bot, printable(`Bot: ${bot}`)] as const)];
  return (
    <div class={isUnfolded ? "toolbar" : "toolbar folded"}>
      <DialogButton label="New game" disabled={isReadOnly}>
        {(close) => <NewGame session={session} playing={playing} onClose={close} />}
      </DialogButton>
      <button
        type="button"
        disabled={isReadOnly}
        aria-disabled={!view.canUndo}
        onClick={() => session.play((game) => game.undo())}
      >
        Undo
      </button>
      <button type="button" class="unfold" aria-expanded={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
        Players and more
      </button>
      {children}
      <span class="seed">Seed {printable(record.seed)}</span>
      <fieldset class="seats" disabled={isReadOnly}>
        {record.bots.map((bot, seat) => (
          <Select
            key={view.seatNames[seat] ?? ""}
            label={printable(view.seatNames[seat] ?? "Player")}
            value={bot ?? ""}
            choices={players}
            onChange={(name) => session.change({ bots: record.bots.with(seat, name || null) })}
          />
        ))}
        {view.hasSecrets && (
          <Checkbox label="See all" value={record.seesAll} onChange={(seesAll) => session.change({ seesAll })} />
        )}
      </fieldset>
    </div>
  );
}
