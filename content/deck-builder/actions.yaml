# yaml-language-server: $schema=../../schemas/deck-builder.schema.json
actions:
  play:
    help: Play a card from your hand
    takes:
      card: { type: Card, from: decider.hand, say: You hold no such card. }
    refuse:
      waiting: &waiting { if: owed > 0, say: Discard first. }
      enough_played: { if: len(played) == 3, say: You have played three cards. Buy or pass. }
    do:
      - player.hand.remove(card)
      - played.append(card)
      - pending = card.does
    say: "{player} plays {card}."

  next_effect: # the engine makes this move, so a card goes on by itself once nobody has a question to answer
    auto: len(pending) > 0 and owed == 0
    let:
      effect: pending.pop(0)
    do:
      - apply(played[-1], effect.verb, effect.amount)

  discard:
    help: Answer a Heckler with a card from your hand
    takes:
      card: { type: Card, from: decider.hand, say: You hold no such card. }
    refuse:
      not_asked: { if: owed == 0, say: Nobody has asked you to discard. }
    do:
      - player.rival.hand.remove(card)
      - player.rival.discards.append(card)
      - owed -= 1
    say: "{player.rival} discards {card}."

  buy:
    help: Buy a card for your discards, and end your turn
    takes: { card: Card }
    refuse:
      waiting: *waiting
      sold_out: { if: card.stock == 0, say: "The market has no {card}." }
      too_dear: { if: card.cost > coins, say: "{card} costs {card.cost}, and you have {coins}." }
    let:
      bought: copy(card)
    do:
      - card.stock -= 1
      - player.owned.append(bought)
      - player.discards.append(bought)
      - say: "{player} buys {bought}."
      - end_turn()

  pass:
    help: End your turn without buying
    refuse:
      waiting: *waiting
    do:
      - say: "{player} buys nothing."
      - end_turn()

routines:
  end_turn:
    do:
      - player.discards += [c for c in played if c in player.owned] + player.hand # a burnt card is no longer owned
      - played.clear()
      - player.hand.clear()
      - draw(player, hand_size)
      - coins = 0
      - player = player.rival
      - if: player == players['North']
        do:
          - rounds_left -= 1
      - if: rounds_left > 0
        say: "{player} to play. Rounds left: {rounds_left}."

views:
  hand:
    help: Show your cards
    do:
      - for: c in it.hand # the seat that asks, even while it waits
        say: "{c:<15}{c.wording}{f' (skill {c.skill})' if c.skill > 0 else ''}"
        empty:
          - say: Your hand is empty.

  market:
    help: Show the cards on sale
    do:
      - for: c in cards
        if: c.stock > 0
        say: "{c:<13}cost {c.cost}  {c.stock} left  {c.wording}"

  stalls:
    help: Show how both stalls stand
    do:
      - for: p in players
        say: "{p}: {p.fame} fame. Hand {len(p.hand)}, deck {len(p.deck)}, discards {len(p.discards)}."
    say: "{player} has played {len(played)} of 3, and has {coins} coins. Rounds left: {rounds_left}."
