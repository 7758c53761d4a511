# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: The bots merchant and rowdy choose what to buy by their coins and the rounds that are left.
game: deck-builder
seed: 962
steps:
  - "play Pedlar#2"
  - { bot: merchant, moves: 26 }
  - { bot: rowdy, moves: 1 }
  - { bot: merchant, moves: 4 }
ending: none
