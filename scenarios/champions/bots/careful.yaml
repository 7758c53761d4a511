# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: The careful bot hires the most skilled, and then meets only what it will win.
game: champions
steps:
  - bot: careful
    moves: 4
  - expect: treasury == 100 + 3 * 120
ending: none
