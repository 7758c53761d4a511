# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: Points win only once they are banked, and the score may pass the target.
game: pig
given:
  overrides: { players.Red.score: 97 }
rolls: [6]
steps: [roll, scores, hold, scores]
ending: won
winner: Red
