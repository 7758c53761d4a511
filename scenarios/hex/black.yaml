# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: Black joins left to right. The last stone fills a gap, and touches its neighbours on the slant.
game: hex
given: { state: { size: 3 } }
steps:
  - { as: Black, command: place 1 3 }
  - { as: White, command: place 1 1 }
  - place 3 1
  - place 1 2
  - place 2 2
  - board
ending: won
winner: Black
