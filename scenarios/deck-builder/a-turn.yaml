# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: A turn is up to three cards, and then one purchase or none. Coins are not kept.
game: deck-builder
given:
  data:
    cards:
      Runner: { stock: 0 }
rolls: [[], []] # both decks stay in the order dealt
steps:
  - market
  - hand
  - { command: play Busker, outcome: bad_argument }
  - { command: discard Pedlar, outcome: not_asked }
  - play Pedlar
  - play Pedlar#3
  - play Pedlar
  - { command: play Pedlar, outcome: enough_played }
  - stalls
  - { command: buy Fire Dancer, outcome: too_dear }
  - { command: buy Runner, outcome: sold_out }
  - command: buy Juggler
    expect: cards['Juggler'].stock == 5 and len(players['North'].owned) == 9
  - play Pedlar
  - command: pass
    expect: coins == 0 and rounds_left == 11
  - play Busker
  - expect: prospects(player) == 1 + 11 * 5 / 9
ending: none
