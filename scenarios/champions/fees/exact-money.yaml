# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: Exactly enough money hires, and an empty treasury with an army is no defeat.
game: champions
given:
  state: { treasury: 900 }
steps:
  - command: hire Argon
    outcome: done
    expect: treasury == 0
ending: none
