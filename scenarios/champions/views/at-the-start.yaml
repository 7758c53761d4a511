# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: Every view of a new game, which shows all the champions and challenges.
game: champions
steps:
  - status
  - treasury
  - for-hire
  - army
  - challenges
  - champion Neon
  - challenge 9
