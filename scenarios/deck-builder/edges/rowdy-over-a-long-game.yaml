# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: What the bot rowdy plays, discards and buys over a long game, with the views market and stalls on the way.
game: deck-builder
seed: 67
steps:
  - "play Busker#3"
  - stalls
  - { bot: rowdy, moves: 2 }
  - buy Rocket
  - { bot: rowdy, moves: 1 }
  - "play Pedlar#10"
  - { bot: rowdy, moves: 2 }
  - hand
  - { bot: rowdy, moves: 1 }
  - "play Pedlar#3"
  - { bot: rowdy, moves: 1 }
  - buy Heckler
  - { bot: rowdy, moves: 1 }
  - "play Busker#4"
  - { command: "discard Pedlar#7", outcome: not_asked }
  - { bot: rowdy, moves: 1 }
  - { command: buy Pedlar, outcome: sold_out }
  - { bot: rowdy, moves: 2 }
  - pass
  - "play Heckler#2"
  - { bot: rowdy, moves: 1 }
  - stalls
  - { bot: rowdy, moves: 1 }
  - pass
  - { bot: rowdy, moves: 5 }
  - "play Pedlar#6"
  - { bot: rowdy, moves: 2 }
  - stalls
  - { bot: rowdy, moves: 1 }
  - hand
  - { bot: rowdy, moves: 1 }
  - buy Runner
  - "play Jeweller#1"
  - { bot: rowdy, moves: 2 }
  - buy Spice Cart
  - "play Pedlar#4"
  - { bot: rowdy, moves: 3 }
  - pass
  - { bot: rowdy, moves: 2 }
  - "discard Pedlar#6"
  - "play Heckler#1"
  - { bot: rowdy, moves: 5 }
  - "play Pedlar#5"
  - "play Pedlar#3"
  - { bot: rowdy, moves: 1 }
  - buy Heckler
  - pass
  - hand
  - "play Pedlar#3"
  - { bot: rowdy, moves: 1 }
  - market
  - "play Busker#2"
  - { bot: rowdy, moves: 1 }
ending: none
