# A saved game. Play on with: rulebook play --resume FILE
format: 1
game: riddle
seed: 1
steps:
  - { command: hm, outcome: unknown_command }
  - { command: ask, outcome: done }
  - { command: hm, outcome: unknown_command }
snapshot:
  format: 1
  title: Riddle
  state:
    asked: 0
  messages:
    unknown_command: "Eh? Type this:\n> ask again"
  actions:
    ask:
      do:
        - asked += 1
      say: Asked {asked}.
transcript: |
  > hm
  Eh? Type this:
  > ask again
  > ask
  Asked 1.
  > hm
  Eh? Type this:
  > ask again
