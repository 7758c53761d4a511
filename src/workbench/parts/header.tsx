/** The bar at the top of the page, with the choice of game and of light or dark colours. */
import { effect, signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { printable } from "../../engine/problems/words.js";
import type { Session } from "../state/session.js";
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

interface HeaderProps {
  readonly session: Session;
  readonly onSelect: (game: string) => void;
  readonly children?: ComponentChildren;
}

export function Header({ session, onSelect, children }: HeaderProps): VNode {
  const games = session.games.value?.all ?? [];
  const title = printable(session.outline.value?.title ?? "");
  const isAmbiguous = new Set(games.map((game) => game.title)).size < games.length;
  useEffect(() => {
    document.title = title ? `${title} · Rulebook` : "Rulebook";
  }, [title]);
  return (
    <header>
      <h1 class="brand">
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <rect x="2" y="2" width="20" height="20" rx="5" />
          <path d="M7.5 7.5h0M12 12h0M16.5 16.5h0" />
        </svg>
        <span>Rulebook</span>
      </h1>
      {games.length > 1 || (games.length === 1 && !session.outline.value) ? (
        <select
          aria-label="Game"
          value={session.selection.value.game}
          onChange={(event) => onSelect(event.currentTarget.value)}
        >
          {games.map((game) => (
            <option key={game.folder} value={game.folder}>
              {printable(isAmbiguous ? `${game.title} (${game.folder})` : game.title)}
            </option>
          ))}
        </select>
      ) : (
        <strong class="game-title">{title}</strong>
      )}
      <span class="spacer" />
      {children}
      <ThemeButton />
    </header>
  );
}
