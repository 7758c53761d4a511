# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: The earliest hired who is suitable goes, and one hired again joins at the back.
game: champions
given:
  state: { treasury: 2000 }
steps:
  - hire Drabina
  - hire Ganfrank
  - command: meet 2
    outcome: won
  - command: meet 1
    outcome: won
  - discharge Drabina
  - command: hire Drabina
    expect: army == [champions['Ganfrank'], champions['Drabina']]
  - command: meet 2
    outcome: won
