# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A wizard who is no necromancer can meet every type of challenge too.
game: champions
given:
  overrides: { champions.Neon.skill: 3 }
steps:
  - hire Neon
  - { command: meet 1, outcome: won }
  - { command: meet 2, outcome: won }
  - { command: meet 3, outcome: won }
