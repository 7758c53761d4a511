# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: With this mod, the game is one turn long.
game: pig
mods: [one-turn]
rolls: [6, 6, 4, 4]
steps:
  - bot: both_hold_at_20
ending: turn_over
