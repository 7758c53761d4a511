about: Gives the driver's commands to the game, so that a scenario can set the powers and make one attack at a time.

opening:
  say: null
  do:
    - show_fighters()

state:
  round: null

routines:
  begin_round: null
  show_power: null
  show_fighters:
    do:
      - for: f in fighters
        say: "{f}: {f.power}{' (dead)' if f.dead else ''}"
  # What an attack prints is in each student's own words, so the driver hides it.
  clash:
    say: null
    outcomes:
      wins: { say: null }
      loses: { say: null }

triggers:
  announce_kill: null

actions:
  duel: null
  powers:
    help: Set the powers of Ho Yin and Justin
    takes:
      first: { type: int, min: -1, max: 100 }
      second: { type: int, min: -1, max: 100 }
    do:
      - fighters['Ho Yin'].power = first
      - fighters['Justin'].power = second
      - show_fighters()
  attack:
    help: Let Justin attack Ho Yin
    do:
      - clash(fighters['Justin'], fighters['Ho Yin'])
      - show_fighters()

messages:
  bad_argument: A power must be from -1 to 100.

endings:
  knockout: null

layout: null
