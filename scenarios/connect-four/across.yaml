# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: Four across win, also when the last disc fills a gap.
game: connect-four
steps:
  - { as: Red, command: drop 1 }
  - { as: Yellow, command: drop 1 }
  - drop 2
  - drop 2
  - drop 4
  - drop 4
  - drop 3
  - board
  - expect: player == 'Red'
ending: won
winner: Red
