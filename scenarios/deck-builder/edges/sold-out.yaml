# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A card with no stock cannot be bought, and the market does not list it.
game: deck-builder
given:
  state:
    coins: 4
  overrides:
    cards.Pedlar.stock: 13
    cards.Jeweller.stock: 0
seed: 949
steps:
  - { bot: merchant, moves: 4 }
  - { command: buy Jeweller, outcome: sold_out }
  - market
ending: none
