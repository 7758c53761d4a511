# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: Every dragon costs 500 gulden and has skill 7.
game: champions
steps:
  - command: hire Xenon
    expect: treasury == 500
  - expect: all(c.fee == 500 and c.skill == 7 for c in champions if c.kind == 'Dragon')
