# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: The enemy chooses the challenge, first as the rolls say and then by the seed.
game: champions
mods: [random-challenges]
seed: 3
steps:
  - hire Ganfrank
  - command: meet
    rolls: [3]
    outcome: won
  - command: meet 3
    outcome: bad_argument
  - bot: careful
    moves: 3
