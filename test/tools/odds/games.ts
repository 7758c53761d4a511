export const TIC_TAC_TOE = `
enums: { Mark: [X, O] }
state:
  player: { type: Mark, start: X }
  board: { type: list of int, start: [0, 0, 0, 0, 0, 0, 0, 0, 0] }
  lines:
    type: list of list of int
    start: [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]]
turn: player
rules:
  sign: 1 if player == 'X' else -1
  has_line: any(board[l[0]] + board[l[1]] + board[l[2]] == 3 * sign for l in lines)
actions:
  mark:
    takes: { cell: { type: int, from: "[i for i in range(9) if board[i] == 0]" } }
    do:
      - board[cell] = sign
      - if: not has_line
        do: ["player = 'O' if player == 'X' else 'X'"]
endings:
  line: { if: has_line, winner: player }
  draw: { if: 0 not in board }
`;
