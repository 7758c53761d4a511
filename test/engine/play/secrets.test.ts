/** Two people at one game never see each other's secrets. */

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isSimultaneous } from "../../../src/engine/model/model.js";
import { completeCommand } from "../../../src/engine/play/commands/complete.js";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { SeatView } from "../../../src/engine/play/seat-view.js";
import { Fault } from "../../../src/engine/problems/fault.js";
import { UsageError } from "../../../src/engine/problems/usage-error.js";
import { botCommand } from "../../bot-command.js";
import { faultOf, SHIPPED } from "../../helpers.js";
import { folderOf, load, SKIRMISH } from "./table-games.js";

const GAMES = [...SHIPPED, { game: folderOf(SKIRMISH), mods: [] }]
  .map(({ game, mods }) => load(game, mods).game)
  .filter(({ model }) => model.seats && model.secrets.size > 0);

/** All that a person can get from the prompt without moving: views, Tab and the legal moves. */
function askEverything(sitting) {
  const told = [sitting.legalMoves()];
  for (const { name, role } of sitting.match.game.commands.values()) {
    const [offers] = completeCommand(sitting, `${name} `);
    told.push(offers);
    for (const line of role === "view" ? [name, ...offers.slice(0, 4).map((offer) => `${name} ${offer}`)] : []) {
      try {
        const { lines, hint } = sitting.send(line);
        told.push(lines, hint);
      } catch (error) {
        if (!(error instanceof Fault || error instanceof UsageError)) throw error;
        told.push(error.message);
      }
    }
  }
  return told;
}

/** Fills each secret list that a seat cannot read with other items, and gives how many lists that changed. */
function scramble({ game: { model, layout }, engine: { machine } }, seat) {
  const lists = [...model.secrets].flatMap(([stored, [{ seenBy }]]) => {
    if (stored.type.is !== "list") return [];
    const isOwners = seenBy.is === "local" && stored.table === model.seats.type.table;
    if (!isOwners && seenBy.type.is !== "none") return [];
    const owners = stored.table ? [...stored.table.keys.keys()].slice(1) : [undefined];
    return owners
      .filter((owner) => !isOwners || owner !== model.seats.values[seat])
      .map((owner) => ({ type: stored.type, items: layout.read(machine, stored, owner) }));
  });
  // Each passes its first item to the next, where both hold the same kind.
  const alike = lists.filter(({ type, items }) => items?.length > 0 && type.of.table === lists[0].type.of.table);
  const firsts = alike.map(({ items }) => items.shift());
  for (const [i, { items }] of alike.entries()) items.push(firsts.at(i - 1));
  return alike.length;
}

describe.each(GAMES)("$model.title", (game) => {
  const always = (check) => {
    const bots = fc.constantFrom("random", ...game.model.bots.keys());
    fc.assert(fc.property(fc.string(), bots, check), { seed: 1, numRuns: 8 });
  };
  /** Each seat moves in its turn, after `each`. */
  const playOn = (seed, bot, each) => {
    const match = new MatchRunner(game, { seed });
    const sittings = game.seatNames.map((_, seat) => new SeatView(match, { seat }));
    for (let made = 0; made < 20 && match.turn !== undefined; made++) {
      for (const sitting of sittings) each(sitting);
      const command = botCommand(match, bot);
      if (command !== undefined) sittings[match.turn].send(command);
    }
    return sittings;
  };

  test("a seat's transcript is the public lines, its own, and nothing else", () => {
    always((seed, bot) => {
      const mutter = (sitting) => [askEverything(sitting), sitting.send("nonsense")];
      for (const { match, seat, observation } of playOn(seed, bot, mutter)) {
        const heard = (lines) =>
          lines.flatMap((line) => {
            const [, to, text] = /^\[to (.*?)\] ?(.*)$/.exec(line) ?? [];
            return to === undefined ? [line] : to.split(", ").includes(game.seatNames[seat]) ? [text] : [];
          });
        const wanted = match.played.flatMap((played) => {
          const [name] = played.command.split(" ");
          if (played.seat === seat) return [`> ${played.command}`, ...heard(played.lines)];
          const { role, isSecret } = game.commands.get(name) ?? {};
          const shown = isSimultaneous(game.model) ? "(sealed)" : isSecret ? name : played.command;
          return role === "action" ? [`> ${shown}`, ...heard(played.lines)] : [];
        });
        const opening = match.transcript.slice(0, match.transcript.indexOf(`> ${match.played[0].command}`));
        expect(observation.transcript).toEqual([...heard(opening), ...wanted]);
      }
    });
  });

  test("what a seat can ask does not depend on what it cannot see", () => {
    let scrambled = 0;
    always((seed, bot) => {
      playOn(seed, bot, (sitting) => {
        const { machine } = sitting.match.engine;
        const [before, told] = [machine.save(), askEverything(sitting)];
        scrambled += scramble(sitting.match, sitting.seat);
        expect(askEverything(sitting)).toEqual(told);
        machine.restore(before);
      });
    });
    expect(scrambled).toBeGreaterThan(0);
  });
});

describe("in a view, 'it' is the seat that asks", () => {
  test("a waiting player sees their own hand", () => {
    const match = new MatchRunner(load("deck-builder").game, { seed: "1" });
    for (const seat of [0, 1]) {
      const sitting = new SeatView(match, { seat });
      const dealt = sitting.observation.transcript.find((line) => line.includes(" holds ")).match(/\w+#\d+/g);
      expect(sitting.send("hand").lines.map((line) => line.split(" ")[0])).toEqual(dealt);
    }
  });

  test("in its arguments too, beside another 'it', and after the end", () => {
    const sections = `enums: { Side: [Ann, Bob] }
state: { side: { type: Side, start: Bob }, over: false }
turn: side
seats: [Bob, Ann]
actions: { stop: { do: [over = true] } }
endings: { done: { if: over } }
views: { me: { takes: { who: { type: Side, from: "[it]" } }, say: "{it} {best([1, 2], -it)}" } }
`;
    const match = new MatchRunner(load(folderOf(sections)).game, { seed: "1" });
    const ask = () => ["Bob", "Ann"].flatMap((name, seat) => new SeatView(match, { seat }).send(`me ${name}`).lines);
    expect(ask()).toEqual(["Bob 1", "Ann 1"]);
    match.send("stop");
    expect(ask()).toEqual(["Bob 1", "Ann 1"]);
  });
});

describe("legal moves see only what the mover sees", () => {
  const start = (action) => {
    const text = `enums: { Side: [Ann, Bob] }
state:
  side: { type: Side, start: Bob }
  code: { start: 4071, seen_by: "'Ann'" }
  hand: { start: [4071], seen_by: "'Ann'" }
  own: { start: [2], seen_by: "'Bob'" }
rules: { peek: code }
turn: side
actions: { try: { ${action} } }`;
    return new MatchRunner(load(folderOf(text)).game, { seed: "1" });
  };

  test.each([
    "takes: { n: { type: int, min: 0, max: 9 } }, refuse: { wrong: { if: n != code } }",
    "takes: { n: { type: int, min: 0, max: 9 } }, refuse: { wrong: { if: n != peek } }",
    "takes: { n: { type: int, from: hand } }",
    "takes: { n: { type: list of int, from: own, at_most: code } }",
  ])("%s is a fault that tells no secret", (action) => {
    const match = start(action);
    for (const ask of [() => match.legalCommands(), () => match.send("try 2"), () => botCommand(match, "random")]) {
      const { code, message } = faultOf(ask);
      expect(code).toBe("secret");
      expect(message).toMatch(/secret from Bob.*an outcome.*seen_by/s);
      expect(message).not.toContain("4071");
    }
  });

  test("their own secrets, and the length of any list, may decide", () => {
    const match = start(
      "takes: { n: { type: int, from: own } }, refuse: { few: { if: \"len(hand) > n or hand == []\" } }, say: '{code}'",
    );
    expect(match.legalCommands()).toEqual(["try 2"]);
    expect(match.send("try 2").lines).toEqual(["4071"]);
  });
});

test("a fault shows a seat its values once the game has ended, and not before", () => {
  const text = `enums: { Side: [Ann, Bob] }
state: { side: { type: Side, start: Ann }, code: { start: 7, seen_by: none }, zero: 0, over: false }
turn: side
actions: { end: { do: [over = true] } }
views: { split: { say: "{1 // zero}" } }
endings: { done: { if: over } }`;
  const view = new SeatView(new MatchRunner(load(folderOf(text)).game, { seed: "1" }), { seat: 0 });
  expect(faultOf(() => view.send("split")).values).toEqual([]);
  view.send("end");
  expect(faultOf(() => view.send("split")).values).toEqual([["zero", "0"]]);
});
