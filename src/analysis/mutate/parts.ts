/** Goes through a model, and gives the changes to each of its parts. */
import { allNodes } from "../../model/walk.js";
import type { Game } from "../../play/game.js";
import { placeOf, spanText } from "../../problems/written.js";
import type { Change } from "./change.js";

const BOUNDARIES: Readonly<Record<string, string>> = {
  "<": "<=",
  "<=": "<",
  ">": ">=",
  ">=": ">",
  "==": "!=",
  "!=": "==",
};

export function changesIn({ model }: Game, found: (change: Change, part: string, gate?: object) => void): void {
  for (const node of allNodes({ ...model, bots: new Map(), score: undefined, guess: undefined, invariants: [] })) {
    const [at, was] = [placeOf(node.at), spanText(node.at)];
    const add = (now: string, replacement: object): void =>
      found({ at, was, now, edits: [[node, replacement]] }, "the rules");
    if (node.is === "compare" && BOUNDARIES[node.operator]) {
      const operator = BOUNDARIES[node.operator];
      add(was.replace(node.operator, operator), { ...node, operator });
    }
    if (node.is === "literal" && node.type.is === "int")
      for (const value of [Number(node.value) + 1, Number(node.value) - 1]) add(String(value), { ...node, value });
    if (node.is === "and") add(was.replaceAll(" and ", " or "), { ...node, is: "or" });
  }
}
