# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: Defeat is announced, and play goes on.
game: champions
mods: [sandbox]
given:
  state: { treasury: 100 }
steps:
  - command: meet 1
    outcome: no_champion
    expect: defeated
  - command: meet 2
    outcome: no_champion
    expect: treasury == -120
  - command: hire Elblond
    outcome: too_poor
ending: none
