# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: The army keeps the order of hiring, and the first who can meet a challenge goes, whether strongest, weakest or neither.
game: champions
given:
  state: { treasury: 3000 }
steps:
  - hire Golum
  - hire Argon
  - hire Elblond
  - hire Rudolf
  - army
  - { command: meet 2, outcome: won }
  - { command: meet 6, outcome: lost }
  - { command: meet 6, outcome: won }
  - discharge Argon
  - { command: meet 2, outcome: lost }
  - status
