# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: A column holds six discs, and there are seven. A refused move does not pass the turn.
game: connect-four
steps:
  - drop 4
  - drop 4
  - drop 4
  - drop 4
  - drop 4
  - drop 4
  - { command: drop 4, outcome: full }
  - { command: drop 8, outcome: bad_argument }
  - board
  - expect: player == 'Red'
ending: none
