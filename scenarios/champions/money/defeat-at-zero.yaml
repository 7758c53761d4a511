# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: No money and no army is defeat. Then moves are refused, and views still answer.
game: champions
given:
  state: { treasury: 400 }
steps:
  - command: meet 7
    outcome: no_champion
    expect: treasury == 0
  - command: hire Elblond
    outcome: game_over
  - treasury
ending: defeat
