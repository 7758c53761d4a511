format: 1
title: Goofspiel
about: Bid a card in secret for each prize. The higher bid takes it; a tie discards it.
kinds:
  Player:
    table: players
    fields:
      rival: Player
      hand: list of int
      bid: { type: int, default: 0 }
      points: { type: int, default: 0 }
data:
  players:
    Ann: { rival: Bob }
    Bob: { rival: Ann }
state:
  cards: { start: 5, min: 1, max: 13 }
  prizes: { type: list of int }
  prize: 0
turn: players
score: it.points - it.rival.points
opening:
  do:
    - prizes = range(1, cards + 1)
    - for: p in players
      do:
        - p.hand = prizes
    - next_prize()
routines:
  next_prize:
    do:
      - prize = choice(prizes)
      - prizes.remove(prize)
    say: The prize is {prize}.
actions:
  bid:
    takes: { card: { type: int, from: mover.hand } }
    do:
      - mover.bid = card
      - mover.hand.remove(card)
    say: "{mover} bids {card}."
  reveal:
    auto: all(p.bid > 0 for p in players)
    let:
      top: leaders(players, it.bid)
    do:
      - if: len(top) == 1
        do:
          - top[0].points += prize
        say: "{top} takes {prize}."
        else:
          - say: A tie. The prize is discarded.
      - for: p in players
        do:
          - p.bid = 0
      - if: len(prizes) > 0
        do:
          - next_prize()
endings:
  over:
    if: all(len(p.hand) == 0 and p.bid == 0 for p in players)
    winner: leaders(players, it.points)
bots:
  match:
    - action: bid
      best: -abs(card - prize)
  plus_one:
    - action: bid
      if: card == prize % cards + 1
