# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: Equal fame after the last round is a tie.
game: deck-builder
given:
  state: { rounds_left: 1 }
steps:
  - pass
  - pass
ending: tied
