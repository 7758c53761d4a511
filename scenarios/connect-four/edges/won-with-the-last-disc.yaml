# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: Four in a line with the last disc is a win, not a draw.
game: connect-four
given:
  state:
    player: Yellow
    dropped: 41
    board:
      - [ Yellow, Red, Red, Yellow, Red, Yellow ]
      - [ Yellow, Yellow, Yellow, Red, Red, Yellow ]
      - [ Red, Red, Yellow, Red, Yellow, Yellow ]
      - [ Yellow, Red, Yellow, Red, Red, empty ]
      - [ Red, Yellow, Red, Yellow, Red, Red ]
      - [ Yellow, Yellow, Red, Yellow, Yellow, Red ]
      - [ Red, Red, Yellow, Red, Yellow, Red ]
    heights: [ 6, 6, 6, 5, 6, 6, 6 ]
steps:
  - drop 4
ending: won
winner: Yellow
