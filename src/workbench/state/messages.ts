/** The messages that the page shows in its message bar. */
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

export function showMessage(message: Message): void {
  messages.value = [...messages.peek().filter(({ isWarning, text }) => isWarning && text !== message.text), message];
  if (!message.isWarning) setTimeout(() => dismiss(message), SHOWN_MS);
}

/** An error that nothing caught is a bug in Rulebook, and must not pass in silence. */
export function reportErrors(): void {
  window.addEventListener("unhandledrejection", ({ reason }) =>
    showMessage({
      text: "Rulebook itself failed. Your files are as you left them.",
      details: [String(reason)],
      isWarning: true,
    }),
  );
}
