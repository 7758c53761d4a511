# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: The view stalls follows fame and cards from turn to turn, and a Runner draws and then earns.
game: deck-builder
seed: 352
steps:
  - "play Busker#3"
  - stalls
  - pass
  - stalls
  - pass
  - stalls
  - pass
  - "play Pedlar#10"
  - "play Pedlar#9"
  - buy Runner
  - pass
  - pass
  - pass
  - "play Runner#1"
ending: none
