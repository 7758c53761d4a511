# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: While a discard is owed, a purchase is refused for that before any other reason. South may start.
game: deck-builder
given:
  state:
    player: South
    owed: 1
steps:
  - { command: buy Busker, outcome: waiting }
ending: none
