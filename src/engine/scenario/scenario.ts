/** A scenario file, read and checked. */

import { child, itemsAt, keyOf, type Mapping, type Node, type Scalar, scalarAt } from "../content/nodes.js";
import { validate } from "../content/schema/validate.js";
import { readYaml } from "../content/yaml/read-yaml.js";
import { CURRENT_EDITION } from "../model/edition.js";
import { LIMITS, megabytes } from "../problems/limits.js";
import { type Place, type Source, startOf } from "../problems/place.js";
import { CheckError, contentError, Problems } from "../problems/problems.js";
import { isSaveText } from "../project/kinds.js";
import type { Reader } from "../project/reader.js";
import { readSource } from "../project/source.js";
import type { Roll } from "../runtime/chance.js";
import { readBool } from "../syntax/scalars.js";
import { FORMAT_1 } from "./format-1.js";
import type { GameSpec, SavedRules } from "./game-loader.js";

export interface Step {
  readonly at: Place;
  /** The seat that must be the one to move. */
  readonly as?: Scalar;
  readonly command?: Scalar;
  readonly outcome?: Scalar;
  /** In a save: the bot that chose the command. */
  readonly by?: string;
  readonly bot?: Scalar;
  readonly moves: number;
  readonly rolls: readonly Roll[];
  readonly expect: readonly Scalar[];
}

export interface Scenario {
  readonly file: string;
  readonly root: Mapping;
  readonly about?: string;
  /** What a program that passes it gets from `mark`. */
  readonly points: number;
  readonly spec: GameSpec;
  readonly snapshot?: SavedRules;
  readonly seed: string;
  readonly rolls: readonly Roll[];
  readonly steps: readonly Step[];
  readonly ending?: Scalar;
  readonly winner?: Scalar;
  readonly opponent?: Scalar;
  readonly seat?: Scalar;
  /** The text itself, or that it is in the golden file, or that there is none to compare. */
  readonly transcript: Scalar | "golden" | "none";
}

const BOT_MOVES = 1000;

/** The keys that mean nothing without one of some others. */
const NEEDS: Readonly<Record<string, readonly string[]>> = {
  as: ["command", "bot", "expect"],
  outcome: ["command"],
  by: ["command"],
  moves: ["bot"],
  rolls: ["command", "bot"],
};

function readStep(node: Node, problems: Problems): Step {
  if (node.is === "scalar") return { at: node, command: node, moves: 0, rolls: [], expect: [] };
  const has = (key: string): boolean => child(node, key) !== undefined;
  const lone = Object.keys(NEEDS).find((key) => has(key) && !NEEDS[key].some(has));
  if (lone) {
    const hint =
      "If it belongs to the step above, write that as 'command: ...', and line this up under it with no dash.";
    problems.error(
      "missing-key",
      keyOf(node, lone),
      `'${lone}' needs a '${NEEDS[lone].join("' or a '")}' in its step`,
      hint,
    );
  } else if (has("command") && has("bot")) {
    problems.error(
      "unknown-key",
      keyOf(node, "bot"),
      "a step has a 'command' or a 'bot', not both",
      "Make it two steps.",
    );
  } else if (!["command", "bot", "expect"].some(has)) {
    problems.error("missing-key", node, "this step needs a 'command', an 'expect' or a 'bot'");
  }
  return {
    at: node,
    as: scalarAt(node, "as"),
    command: scalarAt(node, "command"),
    outcome: scalarAt(node, "outcome"),
    by: scalarAt(node, "by")?.text,
    bot: scalarAt(node, "bot"),
    moves: Number(scalarAt(node, "moves")?.text ?? BOT_MOVES),
    rolls: itemsAt<Scalar>(node, "rolls"),
    expect: itemsAt(node, "expect"),
  };
}

function transcriptOf(root: Mapping): Scenario["transcript"] {
  const written = scalarAt(root, "transcript");
  const flag = written?.style === "plain" ? readBool(written.text) : undefined;
  return flag === false ? "none" : flag || !written ? "golden" : written;
}

/** Throws a ContentError unless the format is 1, or is 2 in a save. */
function checkFormat(root: Node): void {
  const format = scalarAt(root, "format");
  if (!format || Number(format.text) === 1) return;
  const isOfSaves = Number(format.text) === CURRENT_EDITION.format;
  if (isOfSaves && child(root, "snapshot")) return;
  const [message, hint] = isOfSaves
    ? ["format 2 is for saves, and this has no 'snapshot'", "It may have been cut short. A scenario has 'format: 1'."]
    : [
        `this Rulebook cannot read format ${format.text}`,
        "A file of a later format needs a later Rulebook. A scenario has 'format: 1'.",
      ];
  throw contentError({ code: "format-version", at: format, message, hint });
}

function snapshotOf(save: Mapping): SavedRules | undefined {
  const root = child(save, "snapshot") as Mapping | undefined;
  const isCurrent = Number(scalarAt(save, "format")?.text) === CURRENT_EDITION.format;
  return root && { root, edition: isCurrent ? CURRENT_EDITION : FORMAT_1 };
}

/** Throws a ContentError. */
export function parseScenario(source: Source, folder: string): Scenario {
  const problems = new Problems();
  // A snapshot is a whole game, one level down.
  const parsed = readYaml(source, problems, LIMITS.nesting + 1);
  const section =
    parsed &&
    !child(parsed.root, "game") &&
    ["title", "kinds", "data", "actions"].find((key) => child(parsed.root, key));
  if (section) {
    const hint = "A scenario starts with 'game: NAME'. To play a game or a mod, use 'rulebook play'.";
    throw contentError({
      code: "wrong-shape",
      at: keyOf(parsed.root, section),
      message: "this is a game's file or a mod, not a scenario or a save",
      hint,
    });
  }
  if (parsed) checkFormat(parsed.root);
  const root = (parsed && validate("scenario", parsed, problems)) as Mapping;
  const steps = itemsAt<Node>(root, "steps").map((step) => readStep(step, problems));
  problems.throwIfAny();
  const given = child(root, "given") as Mapping | undefined;
  const snapshot = snapshotOf(root);
  const ending = scalarAt(root, "ending");
  const winner = scalarAt(root, "winner");
  const transcript = transcriptOf(root);
  if (
    transcript === "none" &&
    !ending &&
    !winner &&
    steps.every((step) => !step.as && !step.outcome && step.expect.length === 0)
  ) {
    const hint = "Add an 'expect', an 'outcome' or an 'ending', or delete this line to use a golden file.";
    problems.error(
      "checks-nothing",
      keyOf(root, "transcript"),
      "with no transcript, this scenario checks nothing",
      hint,
    );
    problems.throwIfAny();
  }
  const mods = itemsAt(root, "mods").map((name) => ({ name, from: folder }));
  return {
    file: source.file,
    root,
    about: scalarAt(root, "about")?.text,
    points: Number(scalarAt(root, "points")?.text ?? 1),
    spec: {
      game: { name: scalarAt(root, "game") as Scalar, from: folder },
      isInScenario: true,
      mods,
      given: given ? [given] : [],
    },
    snapshot,
    seed: scalarAt(root, "seed")?.text ?? "0",
    rolls: itemsAt<Scalar>(root, "rolls"),
    steps,
    ending,
    winner,
    opponent: scalarAt(root, "opponent"),
    seat: scalarAt(root, "seat"),
    transcript,
  };
}

/** Throws a ContentError. */
export function readScenario(reader: Reader, path: string): Scenario {
  const problems = new Problems();
  const file = reader.resolve(".", path);
  const source = problems.attempt(() => {
    const read = readSource(reader, file, LIMITS.saveBytes);
    if (read.bytes <= LIMITS.fileBytes || isSaveText(read.text)) return read;
    const message = `this file is over the limit of ${megabytes(LIMITS.fileBytes)}`;
    throw new CheckError({ code: "limit", at: startOf({ file, text: "" }), message });
  });
  problems.throwIfAny();
  return parseScenario(source as Source, reader.resolve(file, ".."));
}
