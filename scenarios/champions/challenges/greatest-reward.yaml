# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: The hardest challenges need a skill of 10, and pay in full.
game: champions
given:
  overrides: { champions.Ganfrank.skill: 10 }
steps:
  - hire Ganfrank
  - { command: meet 7, outcome: won }
  - { command: meet 8, outcome: won }
  - { command: meet 9, outcome: won }
