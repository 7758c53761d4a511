# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: The opening clears the board, whatever it held.
game: hex
given: { state: { size: 2, board: [[Black, White]] } }
steps: [board]
