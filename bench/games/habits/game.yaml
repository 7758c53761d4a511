format: 1
title: Habits
about: >-
  Fair by construction. The five wells are the same, but the game's bot has habits: it draws from some far more often than
  from others, and never from the last.

kinds:
  Player:
    table: players
    numbered: true
    fields:
      points: { type: int, default: 0 }
  Well:
    table: wells
    fields: { liking: int, bonus: { type: int, default: 0 } }

data:
  players: [{}, {}]
  wells:
    Near: { liking: 20 }
    Deep: { liking: 12 }
    Old: { liking: 8 }
    Far: { liking: 5 }
    Lost: { liking: 0 }

state:
  player: { type: Player, start: 1 }
  draws: 0

turn: player
score: it.points

actions:
  draw:
    takes: { well: Well }
    do:
      # Each well uses up another number of dice, so a ban changes the luck of the rest of the game, and only the luck.
      - player.points += well.bonus + [randint(1, 6) for i in range(well.liking + 1)][-1]
      - draws += 1
      - player = players[3 - player.number]

endings:
  over:
    if: draws == 8
    winner: leaders(players, it.points)

bots:
  regular:
    - action: draw
      best: randint(1, 10) * well.liking
