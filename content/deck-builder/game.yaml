# yaml-language-server: $schema=../../schemas/deck-builder.schema.json
format: 1
title: Night Market
about: >-
  A deck-builder for two stalls. Each turn, play up to three cards, and then buy a card or pass.
  The stall with more fame after twelve rounds wins.

kinds:
  Player:
    table: players
    fields:
      rival: Player
      fame: { type: int, default: 0 }
      hand: { type: list of Card, seen_by: self }
      deck: { type: list of Card, seen_by: none } # not even its owner knows the order
      discards: list of Card
      owned: list of Card # every card of the stall, wherever it lies. All saw them bought, so bots may read this.
    rules:
      holding:
        takes: { row: Card }
        value: sum(1 for c in owned if original(c) == row)

data:
  players:
    North: { rival: South }
    South: { rival: North }

state:
  rounds_left: 12
  hand_size: 4
  player: { type: Player, start: North } # whose turn it is
  coins: 0 # this turn's; they are not kept
  played: { type: list of Card } # this turn's
  pending: { type: list of Effect } # what the last card played has yet to do
  owed: 0 # how many cards the rival has yet to discard

rules:
  decider: player.rival if owed > 0 else player # a Heckler hands the decision over in the middle of a turn
  prospects: # a stall's fame, and a rough forecast of more: dearer cards promise more in each round that is left
    takes: { p: Player }
    value: p.fame + rounds_left * sum(c.cost for c in p.owned) / len(p.owned)

turn: decider

score: prospects(it) - prospects(it.rival) # at the end, this is the lead in fame

guess: # a searching bot deals again the cards that it cannot see
  do:
    - let:
        unseen: shuffled(it.rival.hand + it.rival.deck)
        held: len(it.rival.hand)
    - it.rival.hand = unseen[:held]
    - it.rival.deck = unseen[held:]
    - it.deck = shuffled(it.deck)

opening:
  do:
    - say: "The market opens, and {player} starts. Rounds left: {rounds_left}."
    - for: p in players
      do:
        - p.owned = [copy(c) for c in cards for i in range(c.dealt)]
        - p.deck = shuffled(p.owned)
        - draw(p, hand_size)

endings:
  closed:
    if: rounds_left == 0 and player.fame != player.rival.fame
    winner: best(players, it.fame)
    say: "The market closes. {best(players, it.fame)} wins by {abs(player.fame - player.rival.fame)} fame!"
  tied:
    if: rounds_left == 0
    say: The market closes, with {player.fame} fame each. It is a tie.
