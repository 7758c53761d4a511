# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: Late in the game, the rule appeal decides which card a bot plays first.
game: deck-builder
seed: 369
steps:
  - pass
  - pass
  - "play Pedlar#1"
  - "play Pedlar#2"
  - buy Spice Cart
  - "play Pedlar#6"
  - "play Pedlar#10"
  - buy Apprentice
  - pass
  - "play Pedlar#9"
  - "play Apprentice#1"
  - pass
  - "play Spice Cart#1"
  - buy Runner
  - pass
  - pass
  - pass
  - pass
  - pass
  - pass
  - { bot: merchant, moves: 1 }
ending: none
