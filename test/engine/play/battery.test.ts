/** The checks that every shipped game and mod must pass. */

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { entriesAt } from "../../../src/engine/content/nodes.js";
import { readCommand } from "../../../src/engine/play/commands/read-command.js";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { GameLoader, NO_MODS_OR_SETTINGS } from "../../../src/engine/scenario/game-loader.js";
import { Run } from "../../../src/engine/scenario/run.js";
import { parseScenario } from "../../../src/engine/scenario/scenario.js";
import { writeSave } from "../../../src/engine/scenario/write.js";
import { disk } from "../../../src/node/disk.js";
import { botCommand } from "../../bot-command.js";
import { faultOf, folderWith, SHIPPED } from "../../helpers.js";
import { sized } from "../../size.js";
import { folderOf, load, SKIRMISH } from "./table-games.js";

/** An action that draws, and then faults. */
const SABOTAGE = "actions:\n  sabotage:\n    let: { n: 'randint(1, 6)' }\n    say: '{1 // (n - n)}'\n";

/** Lets a bot play, and calls `each` before every move. */
function botGame(game, seed, bot, moves, each = () => {}) {
  const match = new MatchRunner(game, { seed });
  for (let made = 0; made < moves; made++) {
    const command = botCommand(match, bot);
    if (command === undefined) break;
    each(match, command);
    match.send(command, { by: bot });
  }
  return match;
}

/** A view may be asked for another seat's secret. */
function sendUnlessSecret(match, line) {
  try {
    return match.send(line);
  } catch (error) {
    if (error.code !== "secret") throw error;
  }
}

const stateOf = (match) => ({ ...match.engine.machine.save(), transcript: [...match.transcript] });

describe.each([...SHIPPED, { game: "skirmish", folder: folderOf(SKIRMISH), mods: [] }])("$game $mods", (one) => {
  const { game: shipped, folder: name = shipped, mods } = one;
  const { game, spec } = load(name, mods);
  const always = (check, numRuns = 25) => {
    const bots = fc.constantFrom("random", ...game.model.bots.keys());
    fc.assert(fc.property(fc.string(), bots, check), { numRuns: sized(Math.ceil(numRuns / 8), numRuns) });
  };

  test("the same seed gives the same transcript", () => {
    const again = load(name, mods).game;
    always(
      (seed, bot) =>
        void expect(botGame(again, seed, bot, 60).transcript).toEqual(botGame(game, seed, bot, 60).transcript),
    );
  });

  test("a bot's game replays from its commands", () => {
    always((seed, bot) => {
      const original = botGame(game, seed, bot, 60);
      const replay = new MatchRunner(game, { seed });
      for (const { command } of original.played) expect(replay.send(command).refused).toBe(false);
      expect(stateOf(replay)).toEqual(stateOf(original));
    });
  });

  test("a refusal or a view changes nothing, and only legal moves are accepted", () => {
    const { commands } = game.model;
    const words = ["", "1", "3", ...game.model.tables.flatMap(({ table }) => table.keys.slice(1, 5))];
    always((seed, bot) => {
      const probe = (match) => {
        const before = match.engine.machine.save();
        // A row's name also reaches its first copy among the choices.
        const legal = match.legalCommands().flatMap((move) => [move, move.replace(/#\d+/g, "")]);
        for (const { name: verb, role } of commands) {
          for (const line of words.map((word) => `${verb} ${word}`.trim())) {
            const played = sendUnlessSecret(match, line);
            if (!played || played.refused || role === "view") continue;
            // A move may be typed in other ways than it is listed, as with Imp for Imp#1.
            expect(legal).toContain(played.command);
            match.undo();
          }
        }
        expect(match.engine.machine.save()).toEqual(before);
      };
      probe(botGame(game, seed, bot, 8, probe));
    }, 8);
  });

  test("every listed move is listed once, and reads back as itself", () => {
    always((seed, bot) => {
      botGame(game, seed, bot, 20, (match) => {
        const legal = match.legalCommands();
        expect(new Set(legal).size).toBe(legal.length);
        const moves = match.engine.legal.all();
        expect(legal.map((line) => readCommand(match.engine, line).args)).toEqual(moves.map(({ args }) => args));
      });
    }, 5);
  });

  test("a fault changes nothing", () => {
    const stopped = game.model.commands.every(({ auto }) => auto) ? "  duel: null\n" : "";
    const broken = load(name, [...mods, `${folderWith({ "s.yaml": SABOTAGE + stopped })}/s.yaml`]).game;
    always((seed, bot) => {
      const match = new MatchRunner(broken, { seed });
      for (const command of [...botGame(game, seed, bot, 10).played.map((turn) => turn.command), "nothing"]) {
        if (match.ending !== null) break;
        const before = stateOf(match);
        // Where seats decide at once, it is the last command that faults, and the sealed ones must be undone.
        let sealed = 0;
        const sabotage = () => {
          while (match.send("sabotage").outcome === "sealed") sealed++;
        };
        expect(faultOf(sabotage).reason).toBe("division by zero");
        for (; sealed > 0; sealed--) match.undo();
        expect(stateOf(match)).toEqual(before);
        match.send(command);
      }
    });
  });

  test("invariants hold, and the game ends only when an ending's condition does", () => {
    const invariants = entriesAt(game.definition.root, "invariants").map(({ value }) => game.formula(value));
    always((seed, bot) => {
      const check = (match) => {
        for (const invariant of invariants) expect(match.evaluate(invariant)).toBe(true);
        expect(match.ending).toBe(game.model.endings.find(({ test: holds }) => match.evaluate(holds))?.name ?? null);
      };
      check(botGame(game, seed, bot, 60, check));
    });
  });

  test("undo then redo changes nothing", () => {
    always((seed, bot) => {
      const states = [];
      const match = botGame(game, seed, bot, 30, (current) => states.push(stateOf(current)));
      const [end, turns] = [stateOf(match), [...match.played]];
      for (const state of states.toReversed()) {
        match.undo();
        expect(stateOf(match)).toEqual(state);
      }
      expect(match.undo()).toBeUndefined();
      for (const { command } of turns) {
        expect(botCommand(match, bot)).toBe(command);
        match.send(command, { by: bot });
      }
      expect(stateOf(match)).toEqual(end);
    });
  });

  test("a twin that is saved and reloaded after each move agrees", () => {
    const reload = (match) => {
      const save = parseScenario({ file: "save.yaml", text: writeSave(spec, match, { reader: disk }) }, ".");
      const run = new Run(
        save,
        new GameLoader(disk).load(save.spec, NO_MODS_OR_SETTINGS, { snapshot: save.snapshot }).game,
      );
      expect(run.failures).toEqual([]);
      return run.match;
    };
    always((seed, bot) => {
      let twin = new MatchRunner(game, { seed });
      const original = botGame(game, seed, bot, 8, (match, command) => {
        twin = reload(twin);
        expect(stateOf(twin)).toEqual(stateOf(match));
        expect(botCommand(twin, bot)).toBe(command);
        twin.send(command, { by: bot });
      });
      expect(stateOf(reload(twin))).toEqual(stateOf(original));
    }, 4);
  });
});
