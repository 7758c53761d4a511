# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: With no army the careful bot hires, and any challenge can be drawn, the first too.
game: champions
mods: [random-challenges]
seed: 866
steps:
  - { command: meet, outcome: no_champion, rolls: [8] }
  - { bot: careful, moves: 1 }
  - { command: meet, outcome: won, rolls: [1] }
ending: none
