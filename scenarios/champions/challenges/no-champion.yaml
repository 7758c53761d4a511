# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: With nobody to send, the reward is lost.
game: champions
steps:
  - command: meet 7
    outcome: no_champion
    expect: treasury == 600
