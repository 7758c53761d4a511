# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: A chain follows every bend and branch. It does not cross the long diagonal, or wrap round the edge.
game: hex
given: { state: { size: 4 } }
steps:
  - place 2 2
  - place 4 2
  - place 3 3
  - place 1 3
  - place 2 1
  - place 4 4
  - place 1 2
  - place 4 1
  - place 2 4
  - place 1 4
  - place 2 3
  - place 4 3
  - board
ending: won
winner: White
