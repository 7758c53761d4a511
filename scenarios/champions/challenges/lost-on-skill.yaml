# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: Too little skill costs the reward and the champion.
game: champions
steps:
  - hire Rudolf
  - command: meet 5
    outcome: lost
    expect:
      - treasury == 510
      - champions['Rudolf'].status == 'dead'
      - len(army) == 0
