# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A gryphon pays back half of its fee, like any champion.
game: champions
mods: [gryphon]
steps:
  - hire Skyclaw
  - discharge Skyclaw
ending: none
