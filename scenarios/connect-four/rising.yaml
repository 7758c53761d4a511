# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: Four on a rising slant win.
game: connect-four
steps:
  - drop 1
  - drop 2
  - drop 2
  - drop 3
  - drop 3
  - drop 4
  - drop 3
  - drop 4
  - drop 4
  - drop 6
  - drop 4
  - board
ending: won
winner: Red
