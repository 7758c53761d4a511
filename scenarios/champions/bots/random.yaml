# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: The same seed always gives this game of random moves.
game: champions
seed: 7
steps:
  - bot: random
ending: defeat
