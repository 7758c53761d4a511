# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: A stone goes on an empty cell of the board, which has seven cells to a side. A refused player moves again.
game: hex
steps:
  - place 7 2
  - { command: place 7 2, outcome: taken }
  - { command: place 0 1, outcome: bad_argument }
  - { command: place 1 0, outcome: bad_argument }
  - { command: place 8 1, outcome: bad_argument }
  - { command: place 1 8, outcome: bad_argument }
  - { as: White, command: place 2 7 }
  - board
