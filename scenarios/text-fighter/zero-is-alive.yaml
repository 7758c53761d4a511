# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: A power of exactly 0 is not dead, so the duel goes on from 0 against 90.
game: text-fighter
given:
  data:
    fighters:
      Ho Yin: { power: 30 }
      Justin: { power: 60 }
rolls: [true, false, false]
steps:
  - expect:
      - round == 3
      - fighters['Ho Yin'].power == 180 and fighters['Justin'].power == -90
ending: knockout
winner: Ho Yin
