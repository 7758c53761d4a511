# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: The death of the last champion, in debt, is defeat.
game: champions
given:
  state: { treasury: 200 }
steps:
  - hire Flimsi
  - command: meet 2
    outcome: lost
    expect: treasury == -120
ending: defeat
