# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: Each Apprentice has its own skill, and a Rocket is played once.
game: deck-builder
given:
  data:
    cards:
      Pedlar: { dealt: 0 }
      Busker: { dealt: 0 }
      Apprentice: { dealt: 2 }
      Rocket: { dealt: 1 }
steps:
  - play Apprentice#1
  - command: play Rocket
    expect: len(player.owned) == 2
  - pass
  - pass
  - hand
  - play Apprentice#1
  - command: play Apprentice#2
    expect: player.fame == 10 and cards['Apprentice'].skill == 0
ending: none
