# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: With a target of 112 and Blue to start, 103 does not win, and the bot rolls on.
game: pig
given:
  state:
    player: Blue
    points: 2
    target: 112
  overrides:
    players.Red.score: 99
    players.Blue.score: 96
steps:
  - { command: roll, outcome: scored, rolls: [5] }
  - hold
  - { command: roll, outcome: scored, rolls: [6] }
  - { bot: both_hold_at_20, moves: 1, rolls: [1] }
ending: none
