# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A lead of one fame wins when the market closes.
game: deck-builder
given:
  state:
    rounds_left: 1
    player: South
  overrides:
    players.North.fame: 1
steps:
  - pass
ending: closed
winner: North
