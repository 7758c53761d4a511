# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: Commands in any letter case are understood; others are refused, and change nothing.
game: champions
steps:
  - HIRE   ganfrank
  - command: fly
    outcome: unknown_command
  - command: meet 10
    outcome: bad_argument
  - command: meet
    outcome: bad_argument
  - command: treasury now
    outcome: bad_argument
    expect: treasury == 600
