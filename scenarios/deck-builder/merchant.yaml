# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: The bot merchant plays both seats through a whole game.
game: deck-builder
seed: 1
steps:
  - bot: merchant
ending: closed
winner: South
