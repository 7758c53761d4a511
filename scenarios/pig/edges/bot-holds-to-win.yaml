# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: The bot holds below 20 if that reaches the target.
game: pig
given:
  state:
    points: 10
  overrides:
    players.Red.score: 92
steps:
  - { bot: both_hold_at_20, moves: 1 }
ending: won
winner: Red
