# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A warrior meets only a Fight, however skilled.
game: champions
steps:
  - hire Argon
  - command: meet 2
    outcome: won
  - command: meet 1
    outcome: no_champion
  - command: meet 3
    outcome: no_champion
    expect: champions['Argon'].status == 'active'
