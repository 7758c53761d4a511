/** The buttons for the moves that name nothing on the table. */
import type { Command } from "../../../engine/model/model.js";
import { usageOf } from "../../../engine/play/commands/read-command.js";
import { type Move, type PlainMove, plainMove, spell, spellArguments } from "../../../engine/play/moves.js";
import { printable } from "../../../engine/problems/words.js";

interface MoveButton {
  readonly move: PlainMove;
  /** The whole move as it is spelled, such as "drop 4". */
  readonly name: string;
  /** Its arguments alone, such as "4". */
  readonly label: string;
}

/** One action. Without `buttons`, it is a single button, which begins to choose the move or says why there is none. */
export interface MoveGroup {
  readonly action: string;
  readonly help?: string;
  readonly buttons: readonly MoveButton[];
  readonly isLegal: boolean;
  /** This is set if the moves are too many to list, so that they must be typed. */
  readonly usage?: string;
}

const MOST_BUTTONS = 16;
/** Up to this many actions with no arguments keep their places while they are refused. */
const MOST_KEPT = 6;

type Wording = (move: Move) => Move;

function buttonsFor({ takes }: Command, moves: readonly Move[], forPlayers: Wording): MoveButton[] {
  if (moves.length > MOST_BUTTONS || takes.length > 1 || takes[0]?.some) return [];
  return moves.map((move) => ({
    move: plainMove(move),
    name: printable(spell(forPlayers(move))),
    label: printable(spellArguments(forPlayers(move)).join(" ")),
  }));
}

/** `moves` has an entry for each action. */
export function groupsOf(
  moves: ReadonlyMap<Command, readonly Move[]>,
  isUnlisted: boolean,
  forPlayers: Wording,
): MoveGroup[] {
  const keepsPlaces = [...moves.keys()].filter(({ takes }) => takes.length === 0).length <= MOST_KEPT;
  return [...moves].flatMap(([action, all]): MoveGroup[] => {
    const { name, help, takes } = action;
    if (isUnlisted) return [{ action: name, help, buttons: [], isLegal: true, usage: usageOf(action) }];
    const isShown = all.length > 0 || (keepsPlaces && takes.length === 0);
    return isShown
      ? [{ action: name, help, buttons: buttonsFor(action, all, forPlayers), isLegal: all.length > 0 }]
      : [];
  });
}
