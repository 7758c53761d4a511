# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: The careful bot hires the most skilled champion, and one who is dead is not listed for hire.
game: champions
steps:
  - { bot: careful, moves: 1 }
  - discharge Argon
  - { bot: careful, moves: 1 }
  - { command: meet 8, outcome: lost }
  - for_hire
ending: defeat
