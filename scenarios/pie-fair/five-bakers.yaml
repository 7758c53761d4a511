# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: A whole game for five, with a second deal after five picks.
game: pie-fair
given:
  state: { players: 5 }
seed: 1
steps:
  - hand
  - bot: random
  - stalls
ending: judged
