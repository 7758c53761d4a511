# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A ruler with no army and one gulden is not defeated.
game: champions
given:
  state:
    treasury: 1
steps: []
ending: none
