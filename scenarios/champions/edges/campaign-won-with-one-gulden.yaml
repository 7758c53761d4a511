# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: One gulden is enough for victory, even if the last challenge is lost.
game: champions
mods: [campaign]
given:
  state:
    treasury: 171
    army: [ Ganfrank, Drabina ]
  overrides:
    challenges.1.met: true
    challenges.2.met: true
    challenges.3.met: true
    challenges.4.met: true
    challenges.5.met: true
    challenges.6.met: true
    challenges.7.met: true
    challenges.9.met: true
    champions.Ganfrank.status: active
    champions.Drabina.status: active
steps:
  - { command: meet 8, outcome: lost }
ending: victory
winner: Ruler
