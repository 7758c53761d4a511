# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: 49 gulden are too few to restore a champion.
game: champions
mods: [resting]
given:
  state:
    treasury: 49
    army: [ Golum ]
  overrides:
    champions.Golum.status: resting
steps:
  - { command: restore Golum, outcome: too_poor }
ending: none
