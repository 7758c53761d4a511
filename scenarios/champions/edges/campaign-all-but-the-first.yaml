# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: The first challenge counts like any other, and victory needs more than an empty treasury.
game: champions
mods: [campaign]
given:
  state: { treasury: 250 }
  overrides: { Challenge.met: true, challenges.1.met: false }
steps:
  - hire Elblond
  - { command: meet 1, outcome: no_champion }
ending: none
