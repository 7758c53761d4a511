# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: Between equal powers the stake is 1.
game: text-fighter
given:
  data:
    fighters:
      Ho Yin: { power: 0 }
      Justin: { power: 0 }
rolls: [false]
steps:
  - expect: fighters['Ho Yin'].power == 1 and fighters['Justin'].power == -1
ending: knockout
winner: Ho Yin
