# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A disc that fills the gap in a line wins, and there is no column 0.
game: connect-four
steps:
  - drop 5
  - drop 7
  - drop 2
  - drop 7
  - drop 3
  - drop 5
  - drop 1
  - drop 1
  - { command: drop 0, outcome: bad_argument }
  - drop 4
ending: won
winner: Red
