const MEGABYTE = 1024 * 1024;

/** The format's limits. They count work, never time, so that replays agree. They may be raised, never lowered. */
export const LIMITS = {
  fileBytes: 4 * MEGABYTE,
  gameBytes: 16 * MEGABYTE,
  saveBytes: 64 * MEGABYTE,
  /** A workbook's file, and the parts of it that are unpacked. */
  workbookBytes: 32 * MEGABYTE,
  nesting: 64,
  aliasNodes: 1_000_000,
  formulaLength: 10_000,
  formulaDepth: 100,
  /** How many rules or routines may call each other in turn, or kinds extend each other. */
  chain: 100,
  /** These two keep the generated functions within the stack. Each is for one action, routine or rule. */
  arguments: 100,
  letNames: 500,
  /** The length of a list, a range or a text, the width in a format, and the number of legal moves. */
  length: 100_000,
  /** The loop turns and calls of one command. */
  work: 10_000_000,
  /** The items of the state and of the lists in use, as written out. It is about what a heap of 512 MB holds. */
  stateItems: 60_000_000,
  /** For one value of the type `dice`: its dice, the parts of its sum, and any number of sides or plain number. */
  dice: 10_000,
  diceTerms: 20,
  diceNumber: 1_000_000_000,
  copies: 100_000,
  /** The futures that a searching bot may try for one move. */
  futures: 1_000_000_000,
  /** For one entry of `layout`: the panels that its `for` makes, and the cards or cells on them all. */
  panels: 100,
  panelItems: 2500,
  automaticMoves: 10_000,
  /** The calls that one move may queue with `later`, including those that queued calls add. */
  laterCalls: 100_000,
  /** The size, as text, of an argument's choices where those are lists. */
  choiceCharacters: 256 * MEGABYTE,
  saidCharacters: 16 * MEGABYTE,
} as const;

export function megabytes(bytes: number): string {
  return `${bytes / MEGABYTE} MB`;
}

export function overLimit(most: number): string {
  return `this file is over the limit of ${megabytes(most)}`;
}
