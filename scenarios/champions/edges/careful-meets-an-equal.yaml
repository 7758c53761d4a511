# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: The careful bot meets a challenge whose skill equals its champion's.
game: champions
given:
  overrides:
    challenges.8.skill: 1
    champions.Elblond.status: active
  state:
    army: [ Elblond ]
steps:
  - { bot: careful, moves: 1 }
ending: none
