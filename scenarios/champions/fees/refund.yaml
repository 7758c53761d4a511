# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A discharge pays back half the fee, rounded down, and the champion is for hire again.
game: champions
given:
  data:
    champions:
      Elblond: { fee: 155 }
steps:
  - hire Elblond
  - command: discharge Elblond
    expect:
      - treasury == 1000 - 155 + 77
      - champions['Elblond'].status == 'for hire'
      - len(army) == 0
