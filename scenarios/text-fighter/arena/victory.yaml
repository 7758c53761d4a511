# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: Outlive every rival and you win. The dead cannot be attacked.
game: text-fighter
mods: [arena]
given:
  data:
    fighters:
      Ho Yin: { power: 10 }
      Justin: { power: 10 }
      Mei: { power: 20 }
steps:
  - command: attack Mei
    rolls: [true, Justin, true, Ho Yin, true]
  - command: attack Mei
    outcome: dead
  - command: attack Justin
    rolls: [true, Hero, false]
ending: victory
winner: Hero
