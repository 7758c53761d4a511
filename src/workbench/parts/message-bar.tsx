import type { VNode } from "preact";
import { printable } from "../../engine/problems/words.js";
import { dismiss, type Message, messages } from "../state/messages.js";

const MOST_DETAILS = 6;

function MessageCard({ message }: { message: Message }): VNode {
  const { text, details = [], isWarning, actions = [] } = message;
  const more = details.length > MOST_DETAILS ? [`... and ${details.length - MOST_DETAILS} more`] : [];
  return (
    <div class={isWarning ? "message warning" : "message"}>
      <div>
        {printable(text)}
        <div class="hint">{printable([...details.slice(0, MOST_DETAILS), ...more].join("\n"))}</div>
      </div>
      {[...actions, ["Close", () => {}] as const].map(([label, act]) => (
        <button
          key={label}
          type="button"
          onClick={() => {
            dismiss(message);
            act();
          }}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

export function MessageBar(): VNode {
  return (
    <div class="messages" role="status">
      {messages.value.map((message) => (
        <MessageCard key={message.text} message={message} />
      ))}
    </div>
  );
}
