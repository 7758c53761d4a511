# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: White joins top to bottom. Black does so first, which wins nothing.
game: hex
given: { state: { size: 3 } }
steps: [place 1 1, place 3 3, place 1 2, place 3 1, place 1 3, place 3 2, board]
ending: won
winner: White
