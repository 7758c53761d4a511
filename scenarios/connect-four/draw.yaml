# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: A full board with no four in a line is a draw.
game: connect-four
steps:
  - drop 2
  - drop 5
  - drop 6
  - drop 4
  - drop 2
  - drop 6
  - drop 4
  - drop 5
  - drop 7
  - drop 1
  - drop 2
  - drop 7
  - drop 7
  - drop 5
  - drop 5
  - drop 3
  - drop 6
  - drop 1
  - drop 7
  - drop 7
  - drop 1
  - drop 4
  - drop 1
  - drop 1
  - drop 4
  - drop 5
  - drop 4
  - drop 2
  - drop 1
  - drop 7
  - drop 5
  - drop 4
  - drop 2
  - drop 2
  - drop 3
  - drop 6
  - drop 3
  - drop 3
  - drop 6
  - drop 6
  - drop 3
  - drop 3
  - board
ending: draw
