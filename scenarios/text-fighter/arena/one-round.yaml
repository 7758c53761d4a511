# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: You attack a rival, and then each rival attacks someone.
game: text-fighter
mods: [arena]
steps:
  - command: attack Hero
    outcome: yourself
  - command: attack Ho Yin
    rolls: [true, Mei, true, Hero, false, Justin, true]
    expect: you.power == 102
  - power
ending: none
