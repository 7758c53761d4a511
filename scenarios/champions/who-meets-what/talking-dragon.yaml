# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A dragon that talks meets a Fight and a Mystery, but no Magic.
game: champions
steps:
  - hire Golum
  - command: meet 1
    outcome: no_champion
  - command: meet 2
    outcome: won
  - command: meet 3
    outcome: won
