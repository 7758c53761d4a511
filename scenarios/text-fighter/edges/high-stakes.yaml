# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A long duel at high powers, in which each clash is an even chance and the stake is the difference in power.
game: text-fighter
given:
  overrides:
    fighters.Ho Yin.power: 32870
    fighters.Justin.power: 32869
seed: 631
rolls: [true, false, true, true]
steps: []
ending: knockout
winner: Ho Yin
