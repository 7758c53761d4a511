# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: In debt nobody can be hired, but the army can still win the money back.
game: champions
steps:
  - hire Argon
  - command: meet 4
    outcome: no_champion
    expect: treasury == -100
  - command: hire Elblond
    outcome: too_poor
  - command: meet 2
    outcome: won
    expect: treasury == 20
ending: none
