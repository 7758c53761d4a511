/** Quotes words for the user's shell, so that a command in a hint can be pasted as it stands. */
import { printable } from "./words.js";

export type Shell = "posix" | "cmd" | "powershell";

/** On Windows, Git Bash sets MSYSTEM, and cmd.exe sets PROMPT. */
export function shellOf(platform: string, env: Readonly<Record<string, string | undefined>>): Shell {
  if (platform !== "win32" || env.MSYSTEM) return "posix";
  return env.PROMPT ? "cmd" : "powershell";
}

function forWindows(word: string, shell: Shell): string {
  if (/^[\w./\\:=+-]+$/.test(word)) return word;
  // Double quotes serve both shells, so the guess between them matters only for what PowerShell reads inside those.
  if (shell === "powershell" && /[$`"%\u201c-\u201e]/.test(word))
    return `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
  // cmd.exe expands %NAME% even in quotes, and a backslash before a quote would escape it.
  const inside = word.replace(/\\+(?=["%]|$)/g, "$&$&").replaceAll('"', '""');
  return `"${inside.replaceAll("%", '"^%"')}"`;
}

/** Quotes a word if the shell needs that: `my game` becomes `'my game'` in a POSIX shell. */
export function quoteFor(shell: Shell, word: string): string {
  if (shell !== "posix") return printable(forWindows(word, shell));
  return printable(/^[\w./:=@+,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
}
