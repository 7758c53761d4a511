/** Every way of playing a generated game must give what plain play gives. */

import { expect, test } from "vitest";
import { hasChance } from "../../src/engine/model/facts.js";
import { readCommand } from "../../src/engine/play/commands/read-command.js";
import { Engine } from "../../src/engine/play/engine.js";
import { Tracer } from "../../src/engine/play/explain/tracer.js";
import { MatchRunner } from "../../src/engine/play/match-runner.js";
import { spell } from "../../src/engine/play/moves.js";
import { outcomeName } from "../../src/engine/play/sealed-round.js";
import { labelledText } from "../../src/engine/problems/source-text.js";
import { writeSave } from "../../src/engine/scenario/write.js";
import { resume } from "../../src/index.js";
import { GameCounter } from "../../src/tools/simulate/play/counter.js";
import { Search } from "../../src/tools/solve/search.js";
import { Coverage } from "../../src/tools/test/coverage.js";
import { botCommand } from "../bot-command.js";
import { sized } from "../size.js";
import { IMPOSSIBLE } from "./generate/effects.js";
import { attempt, observe, record, stateOf } from "./record.js";
import { loadGenerated, SEEDS } from "./seeds.js";

const isMove = ({ command, reply }) => command.startsWith("act") && reply.value?.refused === false;

function probed({ game, seed, steps, fault }, probe, within = (run) => run()) {
  const opening = attempt(() => within(() => new MatchRunner(game, { seed, probe })));
  expect(opening.fault).toEqual(fault);
  for (const step of steps) expect(within(() => observe(opening.value, step.command))).toEqual(step);
}

/** Only an engine that is not quiet reads typed commands. */
function readOn({ game, machine }, command) {
  const reader = new Engine(game, "play");
  reader.machine.restore(machine.save());
  reader.machine.viewer = reader.turn;
  return readCommand(reader, command);
}

const PROPERTIES = {
  "the game's own checks": ({ match }) => expect(match?.transcript ?? []).not.toContain(IMPOSSIBLE),

  coverage: (played) => probed(played, new Coverage()),

  tracer(played) {
    const tracer = new Tracer();
    probed(played, tracer, (run) => tracer.explain(run, []));
  },

  "quiet play, with its count of work"({ game, seed, steps, fault }) {
    const [quiet, loud] = ["quiet", "play"].map((mode) => new Engine(game, mode));
    for (const engine of [quiet, loud]) {
      engine.machine.random.seed(seed);
      expect(attempt(() => engine.open()).fault).toEqual(fault);
    }
    for (const step of steps.filter(isMove)) {
      loud.machine.viewer = loud.turn;
      const move = readCommand(loud, step.command);
      for (const engine of [quiet, loud])
        expect(outcomeName(move.command, engine.play(move))).toBe(step.reply.value.outcome);
      // The machine counts the work that is left, and optimised play may use less.
      expect(quiet.machine.work).toBeGreaterThanOrEqual(loud.machine.work);
      expect(stateOf(quiet)).toEqual(step.state);
      const { value, fault } = attempt(() => quiet.legal.all().map(spell));
      expect([value, fault]).toEqual([step.legal.value, step.legal.fault]);
    }
  },

  "quiet play's faults"({ game, seed, steps, match }) {
    if (!match) return;
    const quiet = new Engine(game, "quiet");
    quiet.machine.random.seed(seed);
    quiet.open();
    let legal = attempt(() => new MatchRunner(game, { seed }).legalMoves());
    for (const step of steps) {
      const before = quiet.machine.save();
      if (legal.value?.includes(step.command) || isMove(step)) {
        expect(attempt(() => quiet.play(readOn(quiet, step.command))).fault).toEqual(step.reply.fault);
      }
      if (step.reply.fault) quiet.machine.restore(before);
      legal = step.legal;
    }
  },

  "scores, and a guess changes no public variable"({ game, match }) {
    if (!match) return;
    const quiet = new Engine(game, "quiet");
    const open = game.model.variables.filter((variable) => !game.model.secrets.has(variable));
    const seen = ({ machine }) => open.map((variable) => game.layout.read(machine, variable));
    for (const seat of game.model.seats?.values.keys() ?? []) {
      quiet.machine.restore(match.engine.machine.save());
      expect(attempt(() => quiet.score(seat))).toEqual(attempt(() => match.engine.score(seat)));
      attempt(() => quiet.guess(seat));
      expect(seen(quiet)).toEqual(seen(match.engine));
    }
  },

  "what is no move changes nothing"({ start, steps }) {
    for (const [i, step] of steps.entries()) {
      if (!isMove(step)) expect(step.state).toEqual(steps[i - 1]?.state ?? start);
      const legal = steps[i - 1]?.legal.value;
      if (legal && step.reply.value) expect(isMove(step)).toBe(legal.includes(step.reply.value.command));
    }
  },

  "a save"({ spec, match, reader }) {
    if (!match) return;
    const twin = resume(writeSave(spec, match, { reader }));
    const { state, data, copies } = stateOf(match.engine);
    expect([twin.transcript, twin.state(), twin.winner]).toEqual([
      match.transcript,
      { state, data, copies },
      match.winner,
    ]);
  },

  "undo and redo"({ match, start, steps }) {
    if (!match) return;
    const transcript = [...match.transcript];
    const moves = steps.filter(isMove);
    for (let i = moves.length - 1; i >= 0; i--) {
      expect(match.undo().command).toBe(moves[i].reply.value.command);
      expect(stateOf(match.engine)).toEqual(moves[i - 1]?.state ?? start);
    }
    if (moves.length > 0)
      for (const step of steps.slice(steps.indexOf(moves[0]))) expect(observe(match, step.command)).toEqual(step);
    expect(match.transcript).toEqual(transcript);
  },

  simulate({ game, seed }) {
    for (const bot of ["random", "keen"]) {
      const counter = new GameCounter(game, { definitions: [], bots: [bot], seed, moves: 8, metrics: [], tracks: [] });
      // The second game shows whether the first left anything behind.
      for (const number of [1, 2]) {
        while (!counter.play(number));
        const { value, fault } = attempt(() => {
          const match = new MatchRunner(game, { seed: `${seed}:${number}` });
          for (let made = 0; made < 8; made++) {
            const command = botCommand(match, bot);
            if (command !== undefined) match.send(command, { by: bot });
          }
          // A simulated game ends by working out the scores, which may fault too.
          for (let seat = 0; seat < game.seatCount; seat++) match.engine.score(seat);
          return stateOf(match.engine);
        });
        expect(counter.hasFaulted).toBe(fault !== undefined);
        // A game that never draws is not seeded.
        const unused = hasChance(game.model) ? {} : { random: expect.anything() };
        if (value) expect(stateOf(counter.engine)).toEqual({ ...value, ...unused });
      }
    }
  },

  solve({ game, seed, match }) {
    if (!match) return;
    const goal = game.formula(labelledText("test", "clock == 3"));
    const search = new Search(game, { goal, seed, moves: 3, states: 500, memory: 1e8 });
    const { value: stop, fault } = attempt(() => {
      let stop = search.begin();
      for (const work = search.run(); !stop; ) stop = work.next().value;
      return stop;
    });
    if (!fault && stop !== "found") return;
    const reached = stateOf(search.engine);
    const replay = new MatchRunner(game, { seed });
    const replayed = attempt(() => {
      for (const command of search.commands()) expect(replay.send(command).refused).toBe(false);
      if (fault) replay.legalCommands();
    });
    expect(replayed.fault).toEqual(fault);
    if (!fault) expect(stateOf(replay.engine)).toEqual(reached);
  },
};

function play(seed) {
  const loaded = loadGenerated(seed);
  return { ...loaded, seed, ...record(loaded.game, seed) };
}

function checkAll(played) {
  for (const [name, check] of Object.entries(PROPERTIES)) {
    try {
      check(played);
    } catch (error) {
      error.message = `game ${played.seed}, ${name}: ${error.message}`;
      throw error;
    }
  }
}

test.each(SEEDS)("generated game %s plays alike in every mode", (seed) => checkAll(play(seed)));

test("most generated games last, and each kind of fault is met alike in every mode", () => {
  const unmet = new Set([
    "division-by-zero",
    "no-field",
    "no-item",
    "wrong-kind",
    "bad-value",
    "out-of-bounds",
    "invariant",
    "limit",
    "secret",
  ]);
  let [games, lasting] = [0, 0];
  // A quick run starts with games that are known to meet every fault between them. If they no longer do, it searches on.
  const seeds = [...sized([4, 17, 55, 89, 116, 146], []), ...Array.from({ length: 300 }, (_, i) => i + 1)];
  for (; games < sized(6, 20) || (unmet.size > 0 && games < seeds.length); games++) {
    const played = play(String(-seeds[games]));
    if (played.steps.filter(isMove).length >= 4) lasting++;
    if (played.steps.filter(({ reply }) => unmet.delete(reply.fault?.code)).length > 0) checkAll(played);
  }
  expect([...unmet]).toEqual([]);
  expect(lasting).toBeGreaterThan(games / 2);
});
