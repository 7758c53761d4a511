# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A skill equal to the skill required wins, and a challenge can be met again.
game: champions
steps:
  - hire Ganfrank
  - command: meet 5
    outcome: won
    expect: treasury == 690
  - command: meet 5
    outcome: won
    expect: treasury == 780
