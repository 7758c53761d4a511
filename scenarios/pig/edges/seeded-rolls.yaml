# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: The die is drawn from 1 to 6, so this seed gives a 3 and then a 1.
game: pig
seed: 832
steps:
  - { command: roll, outcome: scored }
  - { command: roll, outcome: bust }
ending: none
