/** Light or dark colours. */
import { effect, signal } from "@preact/signals";
import type { VNode } from "preact";
import { store, stored } from "../state/storage.js";

/** The theme follows the system's until the person chooses one. */
const theme = signal(stored("theme"));
const system = matchMedia("(prefers-color-scheme: dark)");
const isSystemDark = signal(system.matches);
system.addEventListener("change", () => {
  isSystemDark.value = system.matches;
});
const isDark = (): boolean => (theme.value === undefined ? isSystemDark.value : theme.value === "dark");
effect(() => {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
});

function switchTheme(): void {
  const isWanted = !isDark();
  theme.value = isWanted === isSystemDark.value ? undefined : isWanted ? "dark" : "light";
  store("theme", theme.value);
}

export function ThemeButton(): VNode {
  return (
    <button
      type="button"
      class="icon"
      aria-label="Dark colours"
      title="Light or dark"
      aria-pressed={isDark()}
      onClick={switchTheme}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <circle cx="12" cy="12" r="8" />
        <path d="M12 4a8 8 0 0 1 0 16z" class="filled" />
      </svg>
    </button>
  );
}
