# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: A Runner draws what there is, and cards played this turn are not shuffled back.
game: deck-builder
given:
  data:
    cards:
      Pedlar: { dealt: 0 }
      Busker: { dealt: 3 }
      Runner: { dealt: 2 }
rolls: [[Runner#1, Runner#2]]
steps:
  - play Runner
  - command: play Runner
    expect: len(player.hand) == 3 and coins == 4
ending: none
