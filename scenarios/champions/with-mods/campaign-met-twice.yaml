# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A challenge that is met a second time still counts as met.
game: champions
mods: [campaign]
given:
  overrides: { Challenge.met: true, challenges.1.met: false }
steps:
  - hire Ganfrank
  - { command: meet 2, outcome: won }
  - { command: meet 1, outcome: won }
ending: victory
