# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: The rival chooses what to discard, and only then does the rest of the card take effect.
game: deck-builder
given:
  data:
    cards:
      Pedlar: { dealt: 0 }
      Busker: { dealt: 1 }
      Heckler: { dealt: 3 }
steps:
  - play Heckler
  - { command: pass, outcome: waiting }
  - { command: buy Runner, outcome: waiting }
  - { command: play Busker, outcome: waiting }
  - { command: discard Rocket, outcome: bad_argument }
  - hand
  - command: discard Busker
    expect: decider == players['South'] and player.fame == 0
  - command: discard Heckler
    expect: decider == players['North'] and player.fame == 2
  - play Heckler
  - discard Heckler
  - discard Heckler
  - command: play Heckler # nothing is left to discard
    expect: player.fame == 10
  - pass
  - hand
ending: none
