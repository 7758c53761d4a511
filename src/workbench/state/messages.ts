/** What the page has to tell, in a bar of its own. */
import { signal } from "@preact/signals";

export interface Message {
  readonly text: string;
  readonly details?: readonly string[];
  /** A warning stays until it is closed. */
  readonly isWarning?: boolean;
  readonly actions?: ReadonlyArray<readonly [label: string, act: () => void]>;
}

const SHOWN_MS = 10_000;

export const messages = signal<readonly Message[]>([]);

export function dismiss(message: Message): void {
  messages.value = messages.value.filter((other) => other !== message);
}

export function tell(message: Message): void {
  messages.value = [...messages.peek().filter(({ isWarning, text }) => isWarning && text !== message.text), message];
  if (!message.isWarning) setTimeout(() => dismiss(message), SHOWN_MS);
}

/** An error that gets this far is our bug, and must not pass in silence. */
export function tellOfErrors(): void {
  window.addEventListener("unhandledrejection", ({ reason }) =>
    tell({
      text: "Rulebook itself failed. Your files are as you left them.",
      details: [String(reason)],
      isWarning: true,
    }),
  );
}
