# A saved game. Play on with: rulebook play --resume FILE
format: 1
game: masks
seed: 1
opponent: "search:20"
seat: North
steps:
  - { command: try 1, outcome: wrong }
  - { command: try 2, outcome: done }
  - { command: try 2, outcome: done, by: "search:20" }
  - { command: try 3, outcome: done }
  - { command: try 2, outcome: done, by: "search:20" }
snapshot:
  format: 1
  title: Masks
  enums:
    Side: [ North, South ]
  state:
    side:
      type: Side
      start: North
    code:
      type: int
      start: 0
      seen_by: none
    spare:
      type: int
      start: 0
      seen_by: none
    last: 0
    tries: 0
  turn: side
  opening:
    do:
      - code = randint(1, 3)
      - spare = randint(1, 3)
  guess:
    do:
      - code = randint(1, 3)
  actions:
    try:
      secret: true
      takes:
        n: { type: int, min: 1, max: 3 }
      refuse:
        wrong:
          if: n == code
          say: Not that one.
      do:
        - last = n
        - tries += 1
        - side = 'South' if side == 'North' else 'North'
      say: Tried, {spare > 0}.
  endings:
    over:
      if: tries == 8
      winner: "'Suoth'"
transcript: |
  > try 1
  Not that one.
  > try 2
  Tried, true.
  > try 2
  Tried, true.
  > try 3
  Tried, true.
  > try 2
  Tried, true.
