# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A warrior names the fee, and has a hundredth of it as skill, rounded down.
game: champions
given:
  data:
    champions:
      Brakka: { kind: Warrior, fee: 399, weapon: axe }
steps:
  - command: hire Elblond
    expect: treasury == 850
  - expect:
      - champions['Elblond'].skill == 1
      - champions['Flimsi'].skill == 2
      - champions['Brakka'].skill == 3
      - champions['Argon'].skill == 9
