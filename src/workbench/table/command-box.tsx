import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { Offers, VERBATIM } from "../parts/fields.js";
import type { Session } from "../state/session.js";

/** A field for typing a command, which offers completions. */
export function CommandBox({ session, line }: { session: Session; line: Signal<string> }): VNode {
  const [offers, setOffers] = useState<readonly string[]>([]);
  const id = useId();
  const text = line.value;
  useEffect(() => {
    if (text === "") setOffers([]);
    else void session.ask((service) => service.live.complete(text)).then((all) => setOffers(all ?? []));
  }, [session, text]);
  const submit = (event: Event): void => {
    event.preventDefault();
    const typed = line.value;
    if (typed.trim() !== "") void session.play((game) => game.send(typed));
    line.value = "";
  };
  const onInput = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    line.value = currentTarget.value;
  };
  const disabled = !session.lock.isHeld.value;
  return (
    <form class="command-box" onSubmit={submit}>
      <input
        {...VERBATIM}
        aria-label="Command"
        placeholder="Or type a command"
        list={id}
        value={text}
        disabled={disabled}
        onInput={onInput}
      />
      <Offers id={id} offers={offers} />
      <button type="submit" disabled={disabled}>
        Send
      </button>
    </form>
  );
}
