/** Breaks a text at spaces, into lines of up to `width` characters. A longer word has a line to itself. */
export function wrapped(text: string, width: number): string[] {
  return text.match(new RegExp(String.raw`\S.{0,${width - 1}}(?= |$)|\S+`, "gs")) ?? [];
}
