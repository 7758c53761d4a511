# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A dragon that cannot talk meets only a Fight.
game: champions
steps:
  - hire Drabina
  - command: meet 1
    outcome: no_champion
  - command: meet 2
    outcome: won
  - command: meet 3
    outcome: no_champion
