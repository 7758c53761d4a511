# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: The game is lost when the last torch goes out.
game: starter
given:
  state: { torches: 1 }
steps:
  - command: explore Deep
    rolls: [5]
ending: dark
