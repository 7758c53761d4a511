/**
 * Choosing a move on the table, a tap at a time. The legal moves stay here in the worker, as a list argument can have
 * 100,000. The page is sent only what can be tapped next. A chooser is for one state of the game.
 */
import { choiceName } from "../../../engine/model/choice-names.js";
import { actionsOf, type Command } from "../../../engine/model/model.js";
import { sameValue, type Value } from "../../../engine/model/types.js";
import { toPlain } from "../../../engine/model/values.js";
import { copiedRowsOf, withoutCopyNumbers, withRows } from "../../../engine/play/copy-numbers.js";
import type { Move } from "../../../engine/play/moves.js";
import type { SeatView } from "../../../engine/play/seat-view.js";
import type { Panel } from "../../../engine/play/table/table.js";
import { printable } from "../../../engine/problems/words.js";
import { type Notice, noticeOf } from "../notice.js";
import { type Binding, bindCards, bindCells, itemsOf, itemTypeOf, valueKey } from "./bindings.js";
import { Draft, type Item } from "./draft.js";
import { groupsOf, type MoveGroup } from "./move-buttons.js";
import { refusalOf, type Wish, wishFor } from "./refusal.js";
import { spotOf, spotOfCell } from "./spots.js";

/** What a player can press: a spot or an option by its `id`, an action's button, Confirm or Cancel. */
export type Tap = { readonly id: string } | { readonly action: string } | "confirm" | "cancel";

/** What is asked next, once a move has been begun. */
export interface Prompt {
  readonly text: string;
  /** The actions that the chosen card could be for. */
  readonly actions: readonly MoveGroup[];
  /** The choices that are not on the table. */
  readonly options: ReadonlyArray<{ readonly id: string; readonly label: string }>;
  /** If there are more options than are given, this is how to start typing the move. */
  readonly typed?: string;
  /** Only a list has this. */
  readonly canConfirm?: boolean;
}

/** How far the player has got in choosing a move. */
export interface Choosing {
  /** The spots and options that can be chosen now. A card that begins a move has the names of its actions. */
  readonly open: ReadonlyArray<readonly [id: string, actions: string]>;
  readonly chosen: readonly string[];
  /** The actions that are made on the table. */
  readonly hints: ReadonlyArray<Pick<MoveGroup, "action" | "help">>;
  readonly question?: Prompt;
  /** Why the last tap did nothing. */
  readonly refusal?: string;
}

type Target = Item & { readonly label?: string };

const MOST_OPTIONS = 200;

export class Chooser {
  readonly groups: MoveGroup[];
  /** Why the moves could not be listed. */
  readonly notice: Notice | undefined;
  private readonly legal: Map<Command, Move[]>;
  private readonly cards: Binding[];
  private readonly cells: Map<string, Move>;
  /** By spot, the ways in which a card can begin a legal move: one for each action. */
  private readonly starts = new Map<string, Array<Item & { action: Command }>>();
  /** The card that is chosen while its action is not. */
  private card: string | undefined;
  private draft: Draft | undefined;
  private refusal: string | undefined;

  /** `obstacle` says why the player cannot move at all, as when it is another seat's turn. */
  constructor(
    private readonly seatView: SeatView,
    private readonly panels: readonly Panel[],
    private readonly obstacle?: string,
  ) {
    const { engine, game } = seatView.match;
    this.legal = new Map(engine.hasEnded ? [] : actionsOf(game.model).map((action) => [action, []]));
    let failure: Notice | undefined;
    try {
      for (const move of obstacle ? [] : seatView.legalMoves()) this.legal.get(move.command)?.push(move);
    } catch (error) {
      failure = noticeOf(error);
    }
    this.notice = engine.program.unlistable ? undefined : failure;
    this.cards = obstacle ? [] : bindCards(engine, panels, this.legal);
    this.cells = bindCells(panels, this.legal);
    const offTable = new Map([...this.legal].map(([action, moves]) => [action, this.placeOnTable(action, moves)]));
    this.groups = groupsOf(offTable, failure !== undefined, (move) => this.forPlayers(move));
  }

  get choice(): Choosing {
    const { card, draft, refusal, starts, cells } = this;
    if (draft) return { ...this.askArgument(draft), chosen: draft.items.map(({ id }) => id), hints: [], refusal };
    const actionsAt = (spot: string): Command[] => starts.get(spot)?.map(({ action }) => action) ?? [];
    const namesAt = (spot: string): string[] => actionsAt(spot).map(({ name }) => name);
    const open = [...starts.keys(), ...cells.keys()].map((spot) => [spot, namesAt(spot).join(" · ")] as const);
    const used = new Set([
      ...[...starts.keys()].flatMap(actionsAt),
      ...[...cells.values()].map(({ command }) => command),
    ]);
    const hints = [...used].map(({ name, help }) => ({ action: name, help }));
    if (card === undefined) return { open, chosen: [], hints, refusal };
    const actions = actionsAt(card).map(({ name, help }) => ({ action: name, help, buttons: [], isLegal: true }));
    return {
      open,
      chosen: [card],
      hints,
      refusal,
      question: { text: "Choose what to do with it.", actions, options: [] },
    };
  }

  /** Takes a tap, and gives the move if that settles it. */
  tap(tap: Tap): Move | undefined {
    this.refusal = this.obstacle;
    if (this.obstacle) return undefined;
    if (tap === "cancel") [this.card, this.draft] = [undefined, undefined];
    else if (tap === "confirm") this.confirm();
    else if ("action" in tap) this.tapAction(tap.action);
    else if (!this.draft && this.cells.has(tap.id)) return this.cells.get(tap.id);
    else this.tapItem(tap.id);
    const move = this.draft && this.draft.next < 0 ? this.draft.moves[0] : undefined;
    if (move) this.draft = undefined;
    return move;
  }

  /** A move as its buttons name it: with copies by position if the seat types them so, and otherwise as their rows. */
  private forPlayers(move: Move): Move {
    const { seatView } = this;
    return seatView.observation.hidesCopyNumbers ? seatView.named(move) : withRows(seatView.match.game, move);
  }

  /** Notes the cards that begin an action's moves, and gives the moves that no card or cell stands for. */
  private placeOnTable(action: Command, moves: readonly Move[]): Move[] {
    const clicked = new Set(this.cells.values());
    let left = moves.filter((move) => !clicked.has(move));
    for (const parameter of action.takes.keys()) {
      const cards = this.cards.filter((card) => card.action === action && card.parameter === parameter);
      if (cards.length === 0) continue;
      const named = new Set<Value>();
      for (const move of moves) for (const item of itemsOf(move, parameter)) named.add(valueKey(item));
      const shown = new Set<Value>();
      for (const { spot, value } of cards) {
        if (value === undefined || !named.has(valueKey(value))) continue;
        shown.add(valueKey(value));
        const starts = this.starts.get(spot) ?? [];
        if (!starts.some((start) => start.action === action))
          this.starts.set(spot, [...starts, { id: spot, action, parameter, value }]);
      }
      left = left.filter((move) => !itemsOf(move, parameter).some((item) => shown.has(valueKey(item))));
    }
    return left;
  }

  private begin(action: Command, items: readonly Item[]): void {
    this.card = undefined;
    this.draft = items.reduce((draft, item) => draft.with(item), new Draft(action, this.legal.get(action) ?? []));
  }

  private confirm(): void {
    const { draft } = this;
    if (draft?.action.takes[draft.next].some && draft.isComplete(draft.next)) this.draft = draft.confirming(draft.next);
  }

  private tapAction(name: string): void {
    const [action, moves] = [...this.legal].find(([one]) => one.name === name) ?? [];
    if (!action || !moves) return;
    const starts = this.card === undefined ? [] : (this.starts.get(this.card) ?? []);
    if (moves.length > 0)
      this.begin(
        action,
        starts.filter((start) => start.action === action),
      );
    else this.refuse([{ action, items: [] }]);
  }

  private tapItem(id: string): void {
    const { draft } = this;
    const starts = this.starts.get(id) ?? [];
    const target = draft && this.targetsOf(draft).open.find((one) => one.id === id);
    const isListing = draft?.action.takes[draft.next].some !== undefined;
    const chosen = draft?.items.findLast((item) => item.id === id);
    if (draft && target) this.draft = draft.with(target);
    else if (draft && chosen) {
      // Taking back the card that began the move cancels it.
      const goesOn = isListing && chosen.parameter === draft.next && (draft.items.length > 1 || starts.length === 0);
      this.draft = goesOn ? draft.without(chosen) : undefined;
    } else if (id === this.card) this.card = undefined;
    else if (draft && (isListing || this.bindingsAt(id, draft).length > 0)) this.refuse(this.wishesAt(id, draft));
    else if (starts.length === 1) this.begin(starts[0].action, starts);
    else if (starts.length > 1) [this.card, this.draft] = [id, undefined];
    else this.refuse(this.wishesAt(id));
  }

  /** The cards and the buttons for a draft's next argument, and those of them that can still be added. */
  private targetsOf(draft: Draft): { all: Target[]; open: Target[] } {
    const { action, next: parameter, items } = draft;
    const taken = draft.valuesOf(parameter);
    const type = itemTypeOf(action.takes[parameter]);
    const cards = this.cards.filter((card) => card.action === action && card.parameter === parameter);
    const left = draft.choices(parameter);
    // The buttons are those of the empty list, so that they keep their places as it fills.
    const choices = draft.beforeAny(parameter).choices(parameter);
    const all = [...choices.values()].flatMap(({ value, most, move }): Target[] => {
      const spots = cards
        .filter((card) => sameValue(card.value, value))
        .map(({ spot }) => ({ id: spot, parameter, value }));
      const place = itemsOf(move, parameter).findIndex((item) => sameValue(item, value));
      const option = (_: unknown, i: number): Target => ({
        id: `${parameter} ${i} ${choiceName(value, type)}`,
        parameter,
        value,
        label: choiceName(itemsOf(this.forPlayers(move), parameter)[place], type),
      });
      return [...spots, ...Array.from({ length: most - spots.length }, option)];
    });
    const isOpen = ({ id, value }: Target): boolean =>
      !items.some((item) => item.id === id && item.parameter === parameter) &&
      (left.get(valueKey(value))?.most ?? 0) > taken.filter((one) => sameValue(one, value)).length;
    return { all, open: all.filter(isOpen) };
  }

  private askArgument(draft: Draft): Pick<Choosing, "open" | "question"> {
    const { action, next } = draft;
    const { name, some } = action.takes[next];
    const targets = this.targetsOf(draft);
    const options = targets.all.flatMap(({ id, label }) => (label === undefined ? [] : [{ id, label }]));
    const unsent = new Set(options.splice(MOST_OPTIONS).map(({ id }) => id));
    const asked = `Choose the ${name.replaceAll("_", " ")}${some ? `: ${draft.valuesOf(next).length} so far` : ""}.`;
    const question = {
      text: `${(action.help ?? action.name).replace(/[.\s]+$/, "")}. ${asked}`,
      actions: [],
      options,
      typed: unsent.size > 0 ? `${action.name} ` : undefined,
      canConfirm: some && draft.isComplete(next),
    };
    return { open: targets.open.filter(({ id }) => !unsent.has(id)).map(({ id }) => [id, ""]), question };
  }

  private bindingsAt(spot: string, draft?: Draft): Binding[] {
    const isAsked = ({ action, parameter }: Binding): boolean =>
      !draft || (action === draft.action && parameter === draft.next);
    return this.cards.filter((card) => card.spot === spot && isAsked(card));
  }

  /** The moves that a tap on a spot could be meant as. */
  private wishesAt(spot: string, draft?: Draft): Wish[] {
    return this.panels.flatMap((panel): Wish[] => {
      if (panel.is === "grid") {
        const click = panel.columns.flat().find((cell) => spotOfCell(panel, cell) === spot)?.click;
        return [...this.legal.keys()].flatMap((action) =>
          click?.action === action.name ? wishFor(action, click) : [],
        );
      }
      const card = panel.is === "cards" ? panel.cards.find(({ key }) => spotOf(panel, key) === spot) : undefined;
      const bindings = card ? this.bindingsAt(spot, draft) : [];
      // An action that another card of this panel can begin is the likeliest.
      const begun = [...this.starts].flatMap(([other, starts]) => (other.startsWith(spotOf(panel, "")) ? starts : []));
      const likely = bindings.filter(({ action }) => begun.some((start) => start.action === action));
      return (likely.length > 0 ? likely : bindings).map(({ action, parameter }) => ({
        action,
        items: action.takes.map((one, i) => {
          const chosen = (draft?.valuesOf(i) ?? []).map((value) => toPlain(value, itemTypeOf(one)));
          return [...chosen, ...(i === parameter ? [card?.standsFor?.value] : [])].map((item) => JSON.stringify(item));
        }),
      }));
    });
  }

  private refuse(wishes: readonly Wish[]): void {
    const { draft } = this;
    const isFull = draft && this.targetsOf(draft).open.length === 0;
    const refusal = isFull ? "No more can be chosen. Confirm, or take one back." : refusalOf(this.seatView, wishes);
    const copiedRows = copiedRowsOf(this.seatView.match.game);
    this.refusal = printable(withoutCopyNumbers(refusal ?? "That cannot be chosen now.", copiedRows));
  }
}
