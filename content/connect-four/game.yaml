# yaml-language-server: $schema=../../schemas/connect-four.schema.json
format: 1
title: Connect Four
about: Drop discs into seven columns. The first to have four in a line, across, up or on a slant, wins.

enums:
  Disc: [empty, Red, Yellow]

state:
  board: # board[x][y], counted from 0 at the bottom left. Each line here is a column.
    type: list of list of Disc
    start:
      - [empty, empty, empty, empty, empty, empty]
      - [empty, empty, empty, empty, empty, empty]
      - [empty, empty, empty, empty, empty, empty]
      - [empty, empty, empty, empty, empty, empty]
      - [empty, empty, empty, empty, empty, empty]
      - [empty, empty, empty, empty, empty, empty]
      - [empty, empty, empty, empty, empty, empty]
  heights: { type: list of int, start: [0, 0, 0, 0, 0, 0, 0] } # how many discs each column holds
  player: { type: Disc, start: Red }
  dropped: 0
  connected: false

turn: player
seats: [Red, Yellow] # `empty` is a Disc too, but no player

rules:
  mine:
    takes: { x: int, y: int }
    value: 0 <= x < 7 and 0 <= y < 6 and board[x][y] == player
  run: # how many of the player's discs follow a square in one direction, up to 3
    takes: { x: int, y: int, dx: int, dy: int }
    value: >-
      0 if not mine(x + dx, y + dy)
      else 1 if not mine(x + 2 * dx, y + 2 * dy)
      else 2 if not mine(x + 3 * dx, y + 3 * dy)
      else 3
  four: # only a line through the newest disc can be new, so the rest of the board is never searched
    takes: { x: int, y: int, dx: int, dy: int }
    value: run(x, y, dx, dy) + run(x, y, -dx, -dy) >= 3
  mark:
    takes: { disc: Disc }
    value: "'R' if disc == 'Red' else 'Y' if disc == 'Yellow' else '.'"
  row:
    takes: { y: int }
    value: "' '.join(mark(column[y]) for column in board)"

opening:
  say: "{player} starts. Type drop 1 to drop 7, or board to look."

actions:
  drop:
    help: Drop a disc into a column
    takes:
      column: { type: int, min: 1, max: 7 }
    refuse:
      full:
        if: heights[column - 1] == 6
        say: Column {column} is full.
    let:
      x: column - 1
      y: heights[x]
    do:
      - board[x][y] = player
      - heights[x] += 1
      - dropped += 1
      - say: "{player} drops a disc in column {column}."
      - connected = four(x, y, 1, 0) or four(x, y, 0, 1) or four(x, y, 1, 1) or four(x, y, 1, -1)
      - if: not connected
        do:
          - player = 'Yellow' if player == 'Red' else 'Red'

views:
  board:
    help: Show the board
    do:
      - for: y in reversed(range(6))
        say: "{row(y)}"
    say: 1 2 3 4 5 6 7

endings:
  won:
    if: connected
    winner: player
    say: "{player} has four in a line, and wins!"
  draw:
    if: dropped == 42
    say: The board is full. It is a draw.

layout:
  goal:
    text: Tap a column. Four in a line wins.
  board:
    grid: board
    face: { colour: royalblue, piece: "{'none' if cell == 'empty' else cell}" }
    click: drop {x + 1}
  how_to_play:
    title: How to play
    folded: true
    text: |
      Take turns to choose a column. Your disc falls to the lowest free place in it.

      The first to have four discs in a line, across, up or on a slant, wins. A full board is a draw.
