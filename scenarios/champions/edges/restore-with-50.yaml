# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: Exactly 50 gulden are enough to restore a champion.
game: champions
mods: [resting]
given:
  state:
    treasury: 50
    army: [ Golum ]
  overrides:
    champions.Golum.status: resting
steps:
  - restore Golum
ending: none
