# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A rival who is killed during a round makes no attack in it.
game: text-fighter
mods: [arena]
steps:
  - { command: attack Mei, rolls: [false, Justin, false, Ho Yin, false, Justin, true] }
  - { command: attack Mei, rolls: [false, Mei, true, Ho Yin, false, Hero, false] }
  - { command: attack Mei, rolls: [false, Hero, true, Mei, false, Hero, true] }
  - { command: attack Ho Yin, rolls: [true, Mei, true, Mei, true] }
  - attack Justin
  - attack Ho Yin
  - attack Ho Yin
ending: none
