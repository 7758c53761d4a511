# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: In the sandbox, defeat is announced when the last champion leaves and the refund does not clear the debt.
game: champions
mods: [sandbox]
steps:
  - { command: meet 2, outcome: no_champion }
  - hire Ganfrank
  - hire Flimsi
  - { command: meet 7, outcome: lost }
  - discharge Flimsi
