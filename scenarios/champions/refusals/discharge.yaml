# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: Only a living champion in the army can be discharged.
game: champions
steps:
  - command: discharge Merlin
    outcome: bad_argument
  - command: discharge Argon
    outcome: not_in_army
  - hire Elblond
  - command: meet 2
    outcome: lost
  - command: discharge Elblond
    outcome: dead
    expect: treasury == 730
