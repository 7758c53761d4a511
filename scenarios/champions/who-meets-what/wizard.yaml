# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A wizard meets Magic, Fight and Mystery.
game: champions
steps:
  - hire Ganfrank
  - command: meet 1
    outcome: won
  - command: meet 2
    outcome: won
  - command: meet 3
    outcome: won
    expect: treasury == 600 + 100 + 120 + 150
