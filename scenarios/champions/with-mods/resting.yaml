# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A winner rests, and cannot be sent again until restored for 50 gulden.
game: champions
mods: [resting]
given:
  state: { treasury: 400 }
steps:
  - hire Ganfrank
  - command: restore Ganfrank
    outcome: not_resting
  - command: meet 2
    outcome: won
    expect: champions['Ganfrank'].status == 'resting'
  - command: restore Ganfrank
    outcome: done
    expect: treasury == 70
  - command: meet 1
    outcome: won
  - command: meet 3
    outcome: no_champion
    expect: treasury == 20
  - command: restore Ganfrank
    outcome: too_poor
