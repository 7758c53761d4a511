# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: A stone joins those on its left and right. A chain one short of a side has not won, and the last stone may be on it.
game: hex
given: { state: { size: 4, player: White } }
steps:
  - place 1 4
  - { command: place 1 4, outcome: taken }
  - place 3 2
  - place 2 4
  - place 2 2
  - place 3 4
  - place 4 2
  - place 4 4
  - place 1 2
ending: won
winner: Black
