# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: Meeting the last challenge with exactly nothing left is no victory, and with a champion still there, no defeat.
game: champions
mods: [campaign]
given:
  state: { treasury: 250 }
  overrides: { Challenge.met: true, challenges.1.met: false }
steps:
  - hire Elblond
  - { command: meet 1, outcome: no_champion }
ending: none
