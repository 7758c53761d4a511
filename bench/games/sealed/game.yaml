format: 1
title: Three Signs
about: >-
  Fair by construction. All seats show a sign at once, each sign beats the next in a ring, and dice blur the points.

kinds:
  Player:
    table: players
    numbered: true
    fields:
      points: { type: int, default: 0 }
      shown: { type: int, default: 0 }
  Sign:
    table: signs
    fields: { place: int }

data:
  players: [{}, {}, {}]
  signs:
    Sun: { place: 1 }
    Moon: { place: 2 }
    Star: { place: 3 }

state:
  rounds: 0

turn: players
score: it.points

actions:
  show:
    takes: { sign: Sign }
    do:
      - mover.shown = sign.place
  settle:
    auto: all(p.shown > 0 for p in players)
    do:
      - for: p in players
        do:
          - p.points += randint(0, 2) + sum(2 for q in players if q.shown == p.shown % 3 + 1)
      - for: p in players
        do:
          - p.shown = 0
      - rounds += 1

endings:
  over:
    if: rounds == 4
    winner: leaders(players, it.points)
