/** What the opening screen asks, and the game that its answers begin. The answers may change the seats on offer. */
import type { Variable } from "../../../engine/model/expression.js";
import { entitiesOf, isNumeric } from "../../../engine/model/types.js";
import { showValue } from "../../../engine/model/values.js";
import { seatNamed } from "../../../engine/play/seating.js";
import { ContentError } from "../../../engine/problems/problems.js";
import { type LoadedGame, withSettings } from "../../../engine/scenario/game-loader.js";
import { FRIENDS, NO_SEAT, type PlaySetup } from "../play-record.js";
import { botFor, type Opponents, opponentsOf } from "./opponents.js";

export interface Question {
  readonly name: string;
  readonly ask: string;
  readonly usual: string;
  /** Every answer that there can be, if they are few. */
  readonly choices?: readonly string[];
  /** Whether a phone's keypad of digits is enough for any answer. */
  readonly isCount: boolean;
  /** What is wrong with the answer that was given. */
  readonly objection?: string;
}

export interface StartForm extends Opponents {
  readonly title: string;
  readonly about?: string;
  readonly questions: readonly Question[];
  readonly seatNames: readonly string[];
}

export interface StartChoice extends Pick<PlaySetup, "answers"> {
  /** A level, a bot, or `FRIENDS`. */
  readonly against: string;
  /** The name of the person's seat. */
  readonly as?: string;
}

const [MOST_NUMBERS, MOST_CHOICES] = [12, 200];

function choicesOf({ type, bounds }: Variable): readonly string[] | undefined {
  if (type.is === "bool") return ["true", "false"];
  if (type.is === "enum") return type.words;
  if (type.is === "entity") {
    const rows = entitiesOf(type);
    return rows.length <= MOST_CHOICES ? rows.map((row) => showValue(row, type)) : undefined;
  }
  if (type.is !== "int" || !bounds || bounds.max - bounds.min >= MOST_NUMBERS) return undefined;
  return Array.from({ length: bounds.max - bounds.min + 1 }, (_, i) => String(bounds.min + i));
}

/** The checker's own message is for the author, so a player gets this in its place. */
function objectionTo({ type, bounds }: Variable, { problems: [{ file }] }: ContentError): string {
  if (!isNumeric(type) || file !== "answer") return "The game cannot be played with that answer. Try another.";
  const { min = -Infinity, max = Infinity } = bounds ?? {};
  const number = type.is === "int" ? "a whole number" : "a number";
  if (min > -Infinity && max < Infinity) return `Give ${number} from ${min} to ${max}.`;
  if (min > -Infinity) return `Give ${number} that is at least ${min}.`;
  return max < Infinity ? `Give ${number} that is at most ${max}.` : `Give ${number}.`;
}

function answered(rules: LoadedGame, answers: PlaySetup["answers"]): LoadedGame & Pick<StartForm, "questions"> {
  let loaded = rules;
  const questions = rules.game.model.variables.flatMap((variable): Question[] => {
    const { name, ask, start, type, bounds } = variable;
    if (ask === undefined) return [];
    const [usual, value] = [showValue(start, type), new Map(answers).get(name)];
    const choices = choicesOf(variable);
    const question = {
      name,
      ask: ask.trim(),
      usual,
      choices: choices && (choices.includes(usual) ? choices : [usual, ...choices]),
      isCount: type.is === "int" && bounds !== undefined && bounds.min >= 0,
    };
    try {
      if (value !== undefined) loaded = withSettings(loaded, [{ label: "answer", name, value }]);
      return [question];
    } catch (error) {
      if (!(error instanceof ContentError)) throw error;
      return [{ ...question, objection: objectionTo(variable, error) }];
    }
  });
  return { ...loaded, questions };
}

export function startFormOf(rules: LoadedGame, answers: PlaySetup["answers"]): StartForm {
  const { game, questions } = answered(rules, answers);
  const { title, about } = game.model;
  return { title, about, questions, seatNames: game.seatNames, ...opponentsOf(game) };
}

/** This gives nothing if an answer is not accepted. */
export function setupOf(
  rules: LoadedGame,
  { answers, against, as = "" }: StartChoice,
): Omit<PlaySetup, "seed"> | undefined {
  const { game, questions } = answered(rules, answers);
  if (questions.some(({ objection }) => objection)) return undefined;
  const bot = against === FRIENDS || game.seatCount < 2 ? null : botFor(game, against);
  // Friends read the opening screen together, so nobody's secrets show until one of them takes the page.
  const viewer = bot === null ? NO_SEAT : Math.max(0, seatNamed(game, as));
  return { answers, bots: game.seatNames.map((_, seat) => (seat === viewer ? null : bot)), viewer, seesAll: false };
}
