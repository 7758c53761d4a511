# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: The opening and the end of a turn deal hand_size cards, and the market words an amount of 0 or 1.
game: deck-builder
given:
  state:
    hand_size: 5
  overrides:
    cards.Fire Dancer.dealt: 2
    effects.11.amount: 1
    effects.13.amount: 0
steps:
  - pass
  - { bot: rowdy, moves: 4 }
  - market
ending: none
