# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A wizard costs 300 gulden, and a necromancer 400.
game: champions
steps:
  - command: hire Neon
    expect: treasury == 700
  - command: hire Rudolf
    expect: treasury == 300
  - expect: all(c.fee == (400 if c.necromancer else 300) for c in champions if c.kind == 'Wizard')
