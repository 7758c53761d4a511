# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: A turn may bank as little as 2 or run past 20, and a 1 leaves the banked score alone.
game: pig
rolls: [6, 6, 6, 5, 4, 2, 3, 1]
steps: [roll, roll, roll, roll, roll, hold, roll, hold, roll, roll, scores]
ending: none
