# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: Four in one column win, here for Yellow.
game: connect-four
steps:
  - drop 1
  - drop 7
  - drop 2
  - drop 7
  - drop 1
  - drop 7
  - drop 2
  - drop 7
  - board
  - expect: player == 'Yellow'
ending: won
winner: Yellow
