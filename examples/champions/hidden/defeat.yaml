about: An empty treasury with no army is a defeat, and one with an army is not.
points: 2
game: champions
steps:
  - hire Flimsi
  - meet 7
  - meet 7
  - discharge Flimsi
  - meet 1
