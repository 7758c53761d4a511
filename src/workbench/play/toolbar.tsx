/** The bar above a game: New game, Undo, and who plays each seat. */
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { printable } from "../../engine/problems/words.js";
import { Dialog } from "../parts/dialog.js";
import { Checkbox, Select, type SelectOptions, TextField } from "../parts/fields.js";
import { newSeed } from "../state/session.js";
import type { PlayProps } from "./play-props.js";

function NewGame({ session, playing: { facts, record }, onClose }: PlayProps & { onClose: () => void }): VNode {
  const [seed, setSeed] = useState("");
  const [answers, setAnswers] = useState(new Map(record.answers));
  const start = (): void => {
    session.restart({ seed: seed.trim() || newSeed(), answers: [...answers].filter(([, text]) => text.trim() !== "") });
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

export function Toolbar({ session, playing, children }: PlayProps & { children?: ComponentChildren }): VNode {
  const { facts, record, view } = playing;
  const [isStarting, setStarting] = useState(false);
  const [isUnfolded, setUnfolded] = useState(false);
  const isReadOnly = !session.lock.isHeld.value;
  const players: SelectOptions = [["", "Person"], ...facts.bots.map((bot) => [bot, printable(`Bot: ${bot}`)] as const)];
  return (
    <div class={isUnfolded ? "toolbar" : "toolbar folded"}>
      <button type="button" disabled={isReadOnly} onClick={() => setStarting(true)}>
        New game
      </button>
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
      {isStarting && <NewGame session={session} playing={playing} onClose={() => setStarting(false)} />}
    </div>
  );
}
