# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: The bot rowdy plays both seats through a short game.
game: deck-builder
given:
  state: { rounds_left: 6 }
seed: 1
steps:
  - bot: rowdy
ending: closed
winner: South
