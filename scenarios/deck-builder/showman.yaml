# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: The bot showman plays both seats through a short game.
game: deck-builder
given:
  state: { rounds_left: 6 }
seed: 1
steps:
  - bot: showman
ending: closed
winner: South
