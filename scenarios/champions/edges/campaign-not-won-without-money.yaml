# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: Meeting every challenge is no victory while the ruler is in debt.
game: champions
mods: [campaign]
steps:
  - hire Xenon
  - { command: meet 3, outcome: won }
  - { command: meet 3, outcome: won }
  - { command: meet 3, outcome: won }
  - { command: meet 3, outcome: won }
  - { command: meet 3, outcome: won }
  - { command: meet 4, outcome: no_champion }
  - { command: meet 3, outcome: won }
  - { command: meet 8, outcome: lost }
  - hire Argon
  - { command: meet 7, outcome: no_champion }
  - { command: meet 9, outcome: no_champion }
  - { command: meet 1, outcome: no_champion }
  - { command: meet 5, outcome: no_champion }
  - { command: meet 2, outcome: won }
  - { command: meet 6, outcome: won }
ending: none
