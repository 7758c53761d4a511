# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: Equal fame is a tie also when both stalls have some.
game: deck-builder
given:
  state:
    rounds_left: 1
    player: South
  overrides:
    players.North.fame: 1
    players.South.fame: 1
steps:
  - pass
ending: tied
