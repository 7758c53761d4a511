# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A draw shuffles the discards only if the deck is too short for it.
game: deck-builder
seed: 973
steps:
  - pass
  - pass
  - "play Pedlar#4"
  - "play Pedlar#1"
  - buy Runner
  - pass
  - "play Runner#1"
  - "play Pedlar#5"
  - buy Apprentice
  - pass
  - "play Pedlar#3"
  - "play Pedlar#1"
  - buy Heckler
  - "play Pedlar#10"
  - "play Pedlar#8"
  - buy Heckler
  - "play Runner#1"
  - pass
ending: none
