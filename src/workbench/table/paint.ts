/** Turns an author's colour into styles. A colour reaches the page only as the browser has read it, never as text. */
import type { CSSProperties } from "preact";
import { memoize } from "../../engine/problems/memoize.js";

/** Sets `--paint` to the colour, and `--ink` to black or white, whichever has more contrast with it by WCAG's formula. */
const stylesOf = memoize((colour: string): CSSProperties | undefined => {
  const context = document.createElement("canvas").getContext("2d");
  if (!context) return undefined;
  context.fillStyle = colour;
  const hex = String(context.fillStyle);
  const [red, green, blue] = [1, 3, 5].map(
    (at) => ((Number.parseInt(hex.slice(at, at + 2), 16) / 255 + 0.055) / 1.055) ** 2.4,
  );
  const isLight = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.178;
  return { "--paint": hex, "--ink": isLight ? "#000" : "#fff", [isLight ? "--light-paint" : "--dark-paint"]: hex };
});

export function paint(colour: string | undefined): CSSProperties | undefined {
  return colour === undefined ? undefined : stylesOf(colour);
}
