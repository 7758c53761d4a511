import { loadGame, simulate } from "../../../dist/index.js";
import { HEAD } from "../../helpers.js";

/** Each seat runs twice, and the one that is further on wins. */
export const RACE = {
  "g/game.yaml": `${HEAD}
kinds:
  Player: { table: players, fields: { at: { type: int, default: 0 } } }
  Pace: { table: paces, fields: { steps: int } }
data:
  players: { Ann: {}, Bob: {} }
  paces: { walk: { steps: 1 }, jog: { steps: 2 }, sprint: { steps: 3 } }
state: { turns: 0, lead: 0, lag: 0 }
rules: { ann: "players['Ann']", bob: "players['Bob']" }
opening: { do: [ann.at += lead, bob.at += lag] }
turn: ann if turns % 2 == 0 else bob
actions:
  run: { takes: { pace: Pace }, do: [mover.at += pace.steps, turns += 1] }
endings:
  tie: { if: turns == 4 and ann.at == bob.at }
  won: { if: turns == 4, winner: "best(players, it.at)" }
bots:
  fast: [{ action: run, best: pace.steps }]
  slow: [{ action: run, best: -pace.steps }]
`,
  "first_only.yaml": "actions: { run: { refuse: { tired: { if: pace.steps == 3 and turns > 1 } } } }",
};

export async function race(options, ...mods) {
  return simulate(await loadGame("g", { files: RACE, mods }), { games: 20, ...options });
}
