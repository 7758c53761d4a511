# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A gryphon meets a Fight and a Mystery, but no Magic.
game: champions
mods: [gryphon]
steps:
  - hire Skyclaw
  - army
  - command: meet 1
    outcome: no_champion
  - command: meet 2
    outcome: won
  - command: meet 3
    outcome: won
