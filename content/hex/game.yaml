# yaml-language-server: $schema=../../schemas/hex.schema.json
format: 1
title: Hex
about: Take turns to place a stone. Black must join the left side to the right, and White the top to the bottom.

enums:
  Stone: [empty, Black, White]

state:
  size: { type: int, start: 7, min: 2, max: 19 }
  board: { type: list of list of Stone } # board[y][x], counted from 0 at the top left
  player: { type: Stone, start: Black }
  joined: false

turn: player
seats: [Black, White] # `empty` is a Stone too, but no player

rules:
  steps: "[[1, 0], [-1, 0], [0, 1], [0, -1], [1, -1], [-1, 1]]" # from a cell to its six neighbours
  mine:
    takes: { x: int, y: int }
    value: 0 <= x < size and 0 <= y < size and board[y][x] == player
  mark:
    takes: { stone: Stone }
    value: "'B' if stone == 'Black' else 'W' if stone == 'White' else '.'"

opening:
  do:
    - board = [['empty'] * size] * size
  say: "{player} starts. Type place and then a column and a row, or board to look."

actions:
  place:
    help: Put a stone on an empty cell
    takes:
      column: { type: int, from: "range(1, size + 1)" }
      row: { type: int, from: "range(1, size + 1)" }
    refuse:
      taken:
        if: board[row - 1][column - 1] != 'empty'
        say: That cell is taken.
    let: # only the chain that holds the new stone can have won, so the rest of the board is never searched
      chain: "[[column - 1, row - 1]]"
      unvisited: chain # a copy: taking a cell from it leaves `chain` whole
    do:
      - board[row - 1][column - 1] = player
      - while: len(unvisited) > 0
        do:
          - let: { cell: unvisited.pop() }
          - for: x, y in [[cell[0] + dx, cell[1] + dy] for dx, dy in steps]
            if: mine(x, y) and [x, y] not in chain
            do:
              - chain.append([x, y])
              - unvisited.append([x, y])
      - say: "{player} plays {column} {row}, in a chain of {len(chain)}."
      - let: { reach: "[x if player == 'Black' else y for x, y in chain]" }
      - joined = 0 in reach and size - 1 in reach
      - if: not joined
        do:
          - player = 'White' if player == 'Black' else 'Black'

views:
  board:
    help: Show the board
    do:
      - say: "   {' '.join(column % 10 for column in range(1, size + 1))}"
      - for: y, stones in enumerate(board)
        say: "{' ' * y}{y + 1:>2} {' '.join(mark(stone) for stone in stones)}"

endings:
  won: # a full board always has a winner, so there is no draw
    if: joined
    winner: player
    say: "{player} joins two sides, and wins!"

layout:
  goal:
    text: "Tap a cell. {'Black joins left to right.' if it == 'Black' else 'White joins top to bottom.'}"
  board:
    grid: "[[row[x] for row in board] for x in range(size)]" # a grid is [x][y], and its first row is at the bottom
    shape: hex
    face:
      piece: "{'none' if cell == 'empty' else cell}"
      colour: >-
        {'tan' if (x in [0, size - 1]) == (y in [0, size - 1]) else 'sienna' if x in [0, size - 1] else 'cornsilk'}
    click: place {x + 1} {y + 1}
  how_to_play:
    title: How to play
    folded: true
    text: |
      Take turns to put a stone on any empty cell. Stones never move.

      Black wins with an unbroken chain from the left side to the right, whose cells are dark. White wins with one from the top to the bottom, whose cells are pale. A corner counts for both of its sides.
