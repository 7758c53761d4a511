# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: Discharging the last champion is defeat if the refund does not clear the debt.
game: champions
given:
  state: { treasury: 200 }
steps:
  - hire Flimsi
  - command: meet 1
    outcome: no_champion
  - command: discharge Flimsi
    expect: treasury == 0
ending: defeat
