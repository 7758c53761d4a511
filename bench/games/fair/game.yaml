format: 1
title: Lucky Dip
about: >-
  Fair by construction. A random seat starts, each seat dips three times, and every bag has the same mean prize, though
  some vary more than others.

kinds:
  Player:
    table: players
    numbered: true
    fields:
      points: { type: int, default: 0 }
  Bag:
    table: bags
    fields: { spread: int, bonus: { type: int, default: 0 } }

data:
  players: [{}, {}, {}, {}, {}]
  bags:
    Calm: { spread: 1 }
    Mild: { spread: 2 }
    Bold: { spread: 3 }
    Wild: { spread: 4 }

state:
  count: { type: int, start: 2, min: 2, max: 5 }
  player: { type: Player, start: 1 }
  dips: 0
  luck: 0 # it changes nothing, but makes the game too large to solve

rules:
  seated: "[p for p in players if p.number <= count]"

turn: player
seats: seated
score: it.points

opening:
  do:
    - player = choice(seated)

actions:
  dip:
    takes: { bag: Bag }
    do:
      - player.points += 5 + bag.bonus + randint(-bag.spread, bag.spread)
      - luck += randint(1, 1000)
      - dips += 1
      - player = players[player.number % count + 1]

endings:
  over:
    if: dips == 3 * count
    winner: leaders(seated, it.points)
