# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: In the sandbox, defeat is announced when the last champion dies with no money left.
game: champions
mods: [sandbox]
steps:
  - { command: meet 7, outcome: no_champion }
  - hire Ganfrank
  - { command: meet 9, outcome: lost }
