# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: Four on a falling slant win.
game: connect-four
steps:
  - drop 7
  - drop 6
  - drop 6
  - drop 5
  - drop 5
  - drop 4
  - drop 5
  - drop 4
  - drop 4
  - drop 2
  - drop 4
  - board
ending: won
winner: Red
