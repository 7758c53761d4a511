# A saved game. Play on with: rulebook play --resume FILE
format: 1
game: ./harbour
mods: [more.yaml]
given:
  overrides:
    ships.Yawl.flags: a|b, c (1, 2)
seed: 1
steps:
  - { command: look Ann's Pride, outcome: done }
  - { command: "look Ann’s Pride", outcome: done }
  - { command: look Ketch, outcome: done }
  - { command: look Yawl, outcome: done }
  - { command: look Total, outcome: done }
snapshot:
  format: 1
  title: Harbour
  kinds:
    Ship:
      table: ships
      fields:
        flags: list of text
        next: { type: Step, default: none }
    Step:
      table: steps
      numbered: true
      fields:
        n: int
  state:
    mask: 0x1F
    code: 12
  actions:
    look:
      takes: { ship: Ship }
      say: "{ship}: {len(ship.flags)} flags, {ship.flags}; {mask + '!'} {code + 1}"
  overrides:
    ships.Yawl.flags: a|b, c (1, 2)
  data:
    ships:
      Ann’s Pride:
        flags: [ red | blue ]
      Ketch:
        flags: [ — ]
      Yawl: {}
      Total:
        flags: [ 3 ]
      Ann's Pride:
        flags: [ +tan ]
      Dory:
        next: { n: 1 }
      Punt: { next: 1 }
transcript: |
  > look Ann's Pride
  Ann's Pride: 1 flags, +tan; 0x1F! 13
  > look Ann’s Pride
  Ann’s Pride: 1 flags, red | blue; 0x1F! 13
  > look Ketch
  Ketch: 1 flags, —; 0x1F! 13
  > look Yawl
  Yawl: 3 flags, a|b, c (1, 2); 0x1F! 13
  > look Total
  Total: 1 flags, 3; 0x1F! 13
