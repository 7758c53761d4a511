/** The bar at the top of the workbench, with the choice of game. */
import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { printable } from "../../engine/problems/words.js";
import type { Session } from "../state/session.js";
import { ThemeButton } from "./theme.js";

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
