# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A line does not go on past the edge of the board.
game: connect-four
steps:
  - drop 4
  - drop 4
  - drop 4
  - drop 4
  - drop 1
  - drop 1
  - drop 4
  - drop 3
  - drop 5
  - drop 1
  - drop 6
  - drop 4
  - drop 3
  - drop 2
  - drop 6
  - drop 3
  - drop 5
  - drop 2
ending: none
