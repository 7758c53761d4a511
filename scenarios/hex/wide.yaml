# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: On a board of more than nine columns, each heading is its number's last digit.
game: hex
given: { state: { size: 11 } }
steps: [place 11 10, board]
