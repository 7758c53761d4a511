/**
 * Lazy shuffles. `shuffled` gives a list of face-down cards, which the rules can move about like any items. A card is
 * drawn from its pile only when a rule looks at it, so the 53 cards that stay in a deck cost nothing.
 */

import { sameValue, type Value } from "../../../engine/model/types.js";
import { getOrAdd } from "../../../engine/problems/groups.js";
import { sum } from "../../common/sum.js";
import type { Runs } from "./runs.js";

/** A face-down card is a text: this character, the index of its pile, a colon, and its own number. */
const BACK = "\0";

/**
 * The items that have not been turned up, as groups of equal ones. If a pile `isShared`, a card may lie in two places, or
 * be looked at twice, so `faces` must remember what each turned out to be.
 */
type Pile = { items: Value[]; counts: number[]; isShared: boolean; faces: Record<string, Value> };

/** A pile as a state stores it. */
type StoredPile = [items: Value[], counts: number[], isShared: boolean];

export function isFaceDown(value: Value): value is string {
  return typeof value === "string" && value[0] === BACK;
}

function pileOf(card: string): number {
  return Number.parseInt(card.slice(1), 10);
}

export class Piles {
  all: Pile[] = [];

  constructor(private readonly runs: Runs) {}

  shuffle(cards: readonly Value[]): Value[] {
    const pile: Pile = { items: [], counts: [], isShared: false, faces: {} };
    for (const card of cards.toSorted()) {
      if (!sameValue(card, pile.items.at(-1))) {
        pile.items.push(card);
        pile.counts.push(0);
      }
      pile.counts[pile.items.length - 1]++;
    }
    const index = this.all.push(pile) - 1;
    return cards.map((_, i) => `${BACK}${index}:${i}`);
  }

  share(list: readonly Value[]): readonly Value[] {
    for (const card of list) if (isFaceDown(card)) this.all[pileOf(card)].isShared = true;
    return list;
  }

  /** With `isAny`, the card is not drawn, but is the first that is left. */
  turnUp(card: Value, isAny = false): Value {
    if (!isFaceDown(card)) return card;
    const { items, counts, isShared, faces } = this.all[pileOf(card)];
    if (card in faces) return faces[card];
    const total = sum(counts);
    const index = isAny ? 0 : this.runs.draw(items.length, (i) => counts[i] / total);
    const item = items[index];
    if (--counts[index] === 0) for (const list of [items, counts]) list.splice(index, 1);
    if (isShared) faces[card] = item;
    return item;
  }

  /** Gives the pile of a list's face-down cards, if they are all that is left of it. */
  wholePileIn(list: readonly Value[]): Pile | undefined {
    const indexes = list.filter(isFaceDown).map(pileOf);
    const pile = this.all[indexes[0]];
    const left = sum(pile.counts);
    return new Set(indexes).size === 1 && indexes.length === left ? pile : undefined;
  }

  /** Describes the first `older` piles, and those others that have a card in this JSON. */
  keyFor(json: string, older: number): string {
    return JSON.stringify(this.all.filter((_, i) => i < older || json.includes(`\\u0000${i}:`)));
  }

  load(stored: Value): void {
    const copy = ([items, counts, isShared]: StoredPile): Pile => ({
      items: [...items],
      counts: [...counts],
      isShared,
      faces: {},
    });
    this.all = (stored as StoredPile[]).map(copy);
  }

  /** Numbers the cards in a state's lists afresh, so that equal states look equal, and gives the piles that they need. */
  store(objects: Value[]): Value {
    const kept = new Map<Pile, { index: number; stored: StoredPile }>();
    const cards = new Map<string, string>();
    const renamed = (card: Value): Value => {
      if (!isFaceDown(card)) return card;
      const pile = this.all[pileOf(card)];
      if (card in pile.faces) return pile.faces[card];
      const { index, stored } = getOrAdd(kept, pile, () => ({
        index: kept.size,
        stored: [pile.items, pile.counts, false] as StoredPile,
      }));
      if (cards.has(card)) stored[2] = true;
      return getOrAdd(cards, card, () => `${BACK}${index}:${cards.size}`);
    };
    for (const [i, value] of this.all.length > 0 ? objects.entries() : [])
      if (typeof value === "object") objects[i] = value.map(renamed);
    return [...kept.values()].map(({ stored }) => stored);
  }
}
