/** Advised commands must paste into the shell that the user has. */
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

/** A word as it must be typed in a shell. */
export function quoteFor(shell: Shell, word: string): string {
  if (shell !== "posix") return printable(forWindows(word, shell));
  return printable(/^[\w./:=@+,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
}
