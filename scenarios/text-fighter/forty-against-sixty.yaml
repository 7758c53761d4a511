# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: The winner takes the difference, so 40 against 60 becomes 20 against 80.
game: text-fighter
given:
  data:
    fighters:
      Ho Yin: { power: 40 }
      Justin: { power: 60 }
rolls: [true, true]
steps:
  - expect: fighters['Ho Yin'].power == 20 - 60 and fighters['Justin'].power == 80 + 60
ending: knockout
winner: Justin
