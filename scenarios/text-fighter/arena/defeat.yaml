# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: When you die the game ends, and the rivals attack no more.
game: text-fighter
mods: [arena]
given:
  data:
    fighters:
      Hero: { power: 10 }
steps:
  - command: attack Justin
    rolls: [false]
    expect: you.power == -80
ending: defeat
