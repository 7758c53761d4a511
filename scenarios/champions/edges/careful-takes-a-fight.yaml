# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A wizard pays back half of the fee. The careful bot judges a challenge by the champion who would go.
game: champions
steps:
  - hire Ganfrank
  - discharge Ganfrank
  - hire Drabina
  - hire Neon
  - { bot: careful, moves: 1 }
  - { command: meet 4, outcome: lost }
ending: none
