# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A slanting line wins in the middle of a game.
game: connect-four
steps:
  - drop 5
  - drop 4
  - drop 5
  - drop 4
  - drop 4
  - drop 3
  - drop 3
  - drop 6
  - drop 6
  - drop 6
  - drop 2
  - drop 5
  - drop 4
  - drop 6
ending: won
winner: Yellow
