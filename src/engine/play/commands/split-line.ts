/** Splits a typed line: at spaces, and in a list at commas, but not inside quotes. */

/** The most words, or commas, in a name that is typed without quotes. */
export const MOST_WORDS = 20;

const WORD = /^(?:"(.*?)"(?=\s|$)|'(.*?)'(?=\s|$)|(\S+))\s*/;
const COMMA_PART = /,(\s*(?:".*?"|'.*?')\s*(?=,|$)|[^,]*)/gy;

/** The first word, which quotes may group, and the rest of the line. */
export function firstWord(line: string): [string, string] {
  const match = WORD.exec(line);
  return match ? [match[1] ?? match[2] ?? match[3], line.slice(match[0].length)] : ["", ""];
}

/** Each way to take several words, with no quotes, from the start of a line: those words, and the rest. */
export function longerStarts(line: string): Array<[string, string]> {
  const ends = [...line.matchAll(/\S(?=\s|$)/g)].slice(1, MOST_WORDS).map(({ index }) => index + 1);
  return ends.map((end) => [line.slice(0, end), line.slice(end).trimStart()]);
}

/** What stands between the commas, as it was typed. */
export function commaParts(text: string): string[] {
  return [...`,${text}`.matchAll(COMMA_PART)].map(([, part]) => part);
}

export function unquoted(text: string): string {
  return text.replace(/^(["'])(.*)\1$/, "$2");
}

/** Whether a choice needs quotes even at the end of a line: it starts or ends with a space, or looks like one that does. */
export function hasOuterSpace(name: string): boolean {
  return /^["']*\s|\s["']*$/.test(name);
}
