import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Fingerprint } from "../../../src/engine/play/bots/search/fingerprint.js";
import { completeCommand } from "../../../src/engine/play/commands/complete.js";
import { readCommand } from "../../../src/engine/play/commands/read-command.js";
import { Engine } from "../../../src/engine/play/engine.js";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { Recall } from "../../../src/engine/play/recall.js";
import { SeatView } from "../../../src/engine/play/seat-view.js";
import { boardOf } from "../../../src/workbench/session/board.js";
import { Chooser } from "../../../src/workbench/session/table/chooser.js";
import { cli, read } from "../../helpers.js";
import { folderOf, load } from "./table-games.js";

const [ANN, BOB] = [0, 1];
const CARDS = `enums: { Side: [Ann, Bob] }
kinds: { Card: { table: cards, fields: { worn: { type: int, default: 0 }, quantity: { type: int, default: 2 } } } }
data: { cards: { Imp: {}, Ox: {} } }
turn: side
`;

describe("a game hides copies' numbers", () => {
  const hides = (effects, more = "", hidden = ", seen_by: none") =>
    load(
      folderOf(`${CARDS}state:
  side: { type: Side, start: Ann }
  pile: { type: list of Card${hidden} }
  next: { type: Card, start: Imp }
routines: { gain: { takes: { one: Card, cost: int }, do: [pile.append(copy(one)), one.worn += cost] } }
actions:
  go: { takes: { card: Card }, do: [${effects}], ${more} }`),
    ).game.hidesCopyNumbers;
  const GAIN = '"gain(card, 0)"';

  test.each([
    ["a draw", "pile.append(copy(choice(cards)))"],
    ["a secret", "pile.append(copy(pile.pop()))"],
    ["a name", '{ let: { c: choice(cards) } }, "gain(c, 0)"'],
    ["a later effect", '"gain(next, 0)", next = choice(cards)'],
    ["an if", `{ if: chance(0.5), do: [${GAIN}] }`],
    ["a conditional", "pile.append(copy(card) if chance(0.5) else card)"],
    ["a loop's length", "\"pile = [copy(card) for i in range(roll('d2'))]\""],
    ["a while", `{ while: chance(0.5), do: [${GAIN}] }`],
    ["an outcome", "card.worn = 1", `outcomes: { won: { if: chance(0.5) }, lost: { do: [${GAIN}] } }`],
    ["a secret action", "pile.append(copy(card))", "secret: true"],
  ])("if a copy depends on %s", (_, effects, more) => expect(hides(effects, more)).toBe(true));

  test("but not for a shuffled deck, a public purchase, or a game with no secrets", () => {
    expect(hides('"pile = shuffled([copy(c) for c in cards for i in range(c.quantity)])"')).toBe(false);
    expect(hides("pile = shuffled(pile), \"gain(card, roll('d6'))\"")).toBe(false);
    expect(hides("pile.append(copy(choice(cards)))", "", "")).toBe(false);
  });

  test("and Night Market shows a seat the real numbers", () => {
    const view = new SeatView(new MatchRunner(load("content/deck-builder").game, { seed: "1" }), { seat: 0 });
    expect(view.legalCommands()).toEqual(view.match.legalCommands());
    expect(view.send("hand").lines).toEqual(view.match.played[0].lines);
    expect(view.match.played[0].lines[0]).toMatch(/#\d/);
  });
});

describe("best wins only its fair share when it must name", () => {
  const calling = (first, state, rest, truth) => `${CARDS}state:
  side: { type: Side, start: ${first} }
  called: false
  right: false
${state}
endings:
  right: { if: called and right, winner: "'Bob'" }
  wrong: { if: called, winner: "'Ann'" }
${rest}
  call:
    takes: { card: Card }
    refuse: { early: { if: side == 'Ann', say: No. } }
    do: [called = true, "right = original(${truth}) == card"]`;
  const HANDS = calling(
    "Bob",
    `  hers: { type: Card, seen_by: "'Ann'" }\n  his: { type: Card, seen_by: "'Bob'" }`,
    `opening: { do: [hers = copy(choice(cards)), his = copy(choice(cards))], say: "You hold {his}.", to: "'Bob'" }
actions:`,
    "hers",
  );
  const BALLOT = calling(
    "Ann",
    "  box: { type: list of Card, seen_by: none }\n  first_vote: { type: Card, seen_by: none }",
    `actions:
  vote:
    secret: true
    takes: { card: Card }
    refuse: { late: { if: len(box) == 2, say: No. } }
    do:
      - box.append(copy(card))
      - if: len(box) == 1
        do: [first_vote = card]
        else: [box = shuffled(box), side = 'Bob', { say: "The box holds {box}." }]`,
    "first_vote",
  );
  const UNIQUE = calling(
    "Bob",
    `  deck: { type: list of Card, seen_by: none }
  hand: { type: list of Card, seen_by: "'Ann'" }
  shown: { type: Card }`,
    `opening:
  do: [deck = shuffled(cards), hand.append(copy(deck.pop())), hand.append(copy(deck.pop())), shown = choice(hand)]
  say: "Ann shows {shown}."
actions:`,
    "hand[0]",
  );

  test.each([
    ["the other hand", HANDS, 0.5],
    ["the first of two shuffled votes", BALLOT, 0.75],
    ["the first of two unlike cards", UNIQUE, 0.5],
  ])("%s", async (_, sections, fair) => {
    const { stdout } = await cli(["odds", folderOf(sections), "--bot", "random", "--bot", "best"]);
    expect(stdout).toMatch(new RegExp(`right +${fair * 100}(\\.0+)?%`));
  });
});

describe("at a seat", () => {
  /** Ann takes ten copies of a card in secret. Then Bob gets an Imp, an Ox and a worn Imp. */
  const folder = folderOf(`${CARDS}state:
  side: { type: Side, start: Ann }
  hers: { type: list of Card, seen_by: "'Ann'" }
  his: { type: list of Card, seen_by: "'Bob'" }
  last: ""
actions:
  take:
    secret: true
    takes: { card: Card }
    refuse: { late: { if: side == 'Bob', say: No. } }
    do:
      - hers = [copy(card) for i in range(10)]
      - "his = [copy(cards[key]) for key in ['Imp', 'Ox', 'Imp']]"
      - his[2].worn = 7
      - side = 'Bob'
  play:
    takes: { card: { type: Card, from: "his if side == 'Bob' else []" } }
    do: [his.remove(card), card.worn += 1, last = str(card), "hers[0].worn += 1"]
    say: "{card} is worn {card.worn}."
  burn:
    takes: { some: { type: list of Card, from: "his if side == 'Bob' else []" } }
    say: "Burnt: {[c.worn for c in some]}."
  snap: { takes: { card: { type: Card, from: "his if side == 'Bob' else []" } }, do: [card.worn //= 0 * card.worn] }
  stop: { do: [last = 'stop'] }
views:
  hand: { do: [{ for: c in his, say: "{c:<10}{c.worn}" }] }
  peek: { takes: { card: { type: Card, from: his } }, say: "{card.worn}" }
endings: { over: { if: last == 'stop' } }`);
  const { game } = load(folder);

  function after(card, ...lines) {
    const view = new SeatView(new MatchRunner(game, { seed: "1" }), { seat: BOB });
    view.match.send(`take ${card}`);
    for (const line of lines) view.send(line);
    return view;
  }

  async function atPrompt(card, input) {
    const save = join(folderOf(""), "save.yaml");
    await cli(["play", folder, "--seed", "1", "--as", "Ann", "--save", save], { input: `take ${card}\n` });
    return { save, ...(await cli(["play", "--resume", save, "--as", "Bob"], { input })) };
  }

  test("the prompt shows the same, whatever another seat has copied", async () => {
    const lines = ["hand", ":moves", "play Imp#11", "play Imp11", "peek Imp#2", "burn Imp#2, Ox", "snap Imp#2", ":why"];
    const input = [...lines, "play Imp#2", ":why", ":undo", "play Ox#1", ":why", ""].join("\n");
    const [a, b] = [await atPrompt("Imp", input), await atPrompt("Ox", input)];
    expect(a.output.replaceAll(a.save, b.save)).toBe(b.output);
    expect(a.output).toContain("Imp       0\nOx        0\nImp       7\n");
    expect(a.output).toContain("play Imp#1\nplay Ox\nplay Imp#2\n");
    expect(a.output).toContain("> peek Imp#2\n7\n> burn Ox, Imp#2\nBurnt: 0, 7.\n");
    expect(a.output).toContain("Took back 'play Imp#2'.");
  });

  test("the second of two Imps can be played, and the save has its real name", async () => {
    const { save, stdout } = await atPrompt("Imp", "play Imp#11\nplay Imp#2\n");
    expect(stdout).toContain("> play Imp#2\nImp is worn 8.\n");
    expect(read(save)).toContain("play Imp#12");
    expect(read(save)).not.toContain("Imp#11");
    const resumed = (seat) => cli(["play", "--resume", save, "--as", seat]);
    expect((await resumed("Bob")).stdout).toBe("> take\n> play Imp#2\nImp is worn 8.\n");
    expect((await resumed("Ann")).stdout).toBe("> take Imp\n> play Imp\nImp is worn 8.\n");
  });

  test("completion offers positions", () => {
    const view = after("Imp");
    expect(completeCommand(view, "play ")[0]).toEqual(["Imp#1", "Ox", "Imp#2"]);
    expect(completeCommand(view, "burn Imp#1, ")[0]).toEqual(["Ox", "Imp#2"]);
  });

  test("keys, a search's fingerprint and the page's board differ only for the seat that knows", () => {
    const known = (card, seat) => {
      const { match } = after(card, "play Imp#2");
      const engine = new Engine(game, "quiet");
      engine.restore(match.engine.save());
      engine.legal.list();
      const observation = match.observe(seat);
      return [observation.key, new Fingerprint(engine).take(0, seat).addMoves().key, boardOf(match, observation)];
    };
    expect(known("Imp", BOB)).toEqual(known("Ox", BOB));
    for (const [i, part] of known("Imp", ANN).entries()) expect(part).not.toEqual(known("Ox", ANN)[i]);
  });

  test("a key tells copies apart by the fields that the seat sees", () => {
    const [a, b] = ["Imp#1", "Imp#2"].map((card) => after("Ox", `play ${card}`).observation.state.key);
    expect(a).not.toBe(b);
  });

  test("Recall keeps the same keys as a match", () => {
    const { match } = after("Imp", "play Imp#2", "burn Imp, Ox");
    const engine = new Engine(game, "play");
    const recall = new Recall(engine, [ANN, BOB]);
    engine.open();
    recall.noteResult();
    for (const { command } of match.played) {
      const move = readCommand(engine, command);
      recall.noteMove(move);
      engine.play(move);
      recall.noteResult();
    }
    expect(recall.keys).toEqual([ANN, BOB].map((seat) => match.observe(seat).key));
  });

  test("the real numbers are shown once the game has ended", () => {
    expect(after("Imp", "play Imp#2", "stop").observation.transcript).toContain("Imp#12 is worn 8.");
  });
});

describe("a position counts the Imps of a whole list", () => {
  /** Each Imp of the board is worn as much as its position. `pile` is a secret, and holds them in reverse. */
  function seatWith(from) {
    const { game } = load(
      folderOf(`${CARDS}state:
  side: { type: Side, start: Ann }
  board: { type: list of Card, seen_by: "'Ann'" }
  pile: { type: list of Card, seen_by: none }
opening:
  do:
    - "board = [copy(cards['Imp']) for i in range(3)]"
    - { for: i in range(3), do: ["board[i].worn = i + 1"] }
    - "pile = [copy(choice(cards)), board[2], board[1], board[0]]"
actions:
  tap: { takes: { card: { type: Card, from: "${from}" } }, say: "{card.worn}" }
  burn: { takes: { some: { type: list of Card, from: "${from}" } }, say: "{[c.worn for c in some]}" }`),
    );
    return new SeatView(new MatchRunner(game, { seed: "1" }), { seat: ANN });
  }
  const LATER = "[c for c in board if c.worn > 1]";

  test.each([
    ["leaves one out", LATER],
    ["sorts them", "sorted(board, -it.worn)"],
    ["reads the length of a secret list that has them too", "board[len(pile) - 3:]"],
  ])("if `from` %s", (_, from) => {
    const view = seatWith(from);
    expect(["tap Imp#2", "tap Imp#3", "burn Imp#3"].flatMap((line) => view.send(line).lines)).toEqual(["2", "3", "3"]);
  });

  test("so an Imp that is no choice is refused", () => {
    const view = seatWith(LATER);
    expect(view.send("tap Imp#1").outcome).toBe("bad_argument");
    expect(view.send("tap Imp")).toMatchObject({ command: "tap Imp#2", lines: ["2"] });
  });

  test("and the page's buttons have the positions", () => {
    const view = seatWith(LATER);
    const chooser = new Chooser(view, []);
    expect(chooser.groups[0].buttons.map(({ label }) => label)).toEqual(["Imp#2", "Imp#3"]);
    chooser.tap({ action: "burn" });
    const { options } = chooser.choice.question;
    expect(options.map(({ label }) => label)).toEqual(["Imp#2", "Imp#3"]);
    chooser.tap({ id: options[1].id });
    expect(view.send(chooser.tap("confirm")).lines).toEqual(["3"]);
  });
});
