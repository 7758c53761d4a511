# yaml-language-server: $schema=../../schemas/deck-builder.schema.json
# To add a card, give it a row in cards.csv, and a row in effects.csv for each thing that it does, in order.
enums:
  Verb: [earn, impress, draw, practise, burn, heckle, upstage]

kinds:
  Card: # a row is a design on sale, and the cards in play are copies of it
    table: cards
    fields:
      cost: { type: int, min: 0 }
      stock: { type: int, min: 0 } # how many the market has left
      dealt: { type: int, min: 0 } # how many each stall starts with
      skill: { type: int, default: 0 } # each copy has its own
      does: list of Effect
    sets:
      does: "[e for e in effects if e.card == self]"
    rules:
      wording: "[e.wording for e in does]"
      gives:
        takes: { verb: Verb }
        value: sum(e.amount for e in does if e.verb == verb)
  Effect:
    table: effects
    numbered: true
    fields:
      card: Card
      verb: Verb
      amount: { type: int, default: 0, min: 0 }
    rules:
      wording: f'{verb} {amount}' if amount > 0 else str(verb)

data:
  cards: cards.csv
  effects: effects.csv

routines:
  draw:
    takes: { p: Player, count: int }
    do:
      - if: len(p.deck) < count # the discards are shuffled, and go under what is left
        do:
          - p.deck.extend(shuffled(p.discards))
          - p.discards.clear()
      - p.hand.extend(p.deck[:count])
      - p.deck = p.deck[count:]
      - say: "{p} holds {p.hand}."
        to: p

  impress:
    takes: { fame: int }
    do:
      - player.fame += fame
    say: "{player} gains {fame} fame, and has {player.fame}."

  apply: # what each verb means
    takes: { card: Card, verb: Verb, amount: int }
    outcomes:
      earn:
        if: verb == 'earn'
        do:
          - coins += amount
        say: "{player} earns {amount} coins, and has {coins}."
      draw:
        if: verb == 'draw'
        do:
          - draw(player, amount)
      practise: # this copy gets better each time that it is played
        if: verb == 'practise'
        do:
          - card.skill += amount
          - impress(card.skill)
      burn:
        if: verb == 'burn'
        do:
          - player.owned.remove(card)
        say: "{card} is gone for good."
      heckle: # the rest of the card waits until the rival has answered
        if: verb == 'heckle'
        do:
          - owed = min(amount, len(player.rival.hand))
        say: "{player.rival} must discard {owed}."
      upstage: # fame for each card that the rival's hand is short of
        if: verb == 'upstage'
        do:
          - impress(amount * (hand_size - len(player.rival.hand)))
      impress:
        do:
          - impress(amount)
