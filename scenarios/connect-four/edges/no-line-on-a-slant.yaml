# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: Slanting discs that are not four in one straight line win nothing.
game: connect-four
steps:
  - drop 6
  - drop 3
  - drop 3
  - drop 1
  - drop 5
  - drop 2
  - drop 5
  - drop 2
  - drop 3
  - drop 1
  - drop 3
  - drop 6
  - drop 2
  - drop 3
  - drop 1
  - drop 5
  - drop 2
  - drop 2
  - drop 7
  - drop 1
ending: none
