about: Warriors only fight, and a dragon solves a mystery only if it talks.
points: 2
game: champions
steps:
  - hire Elblond
  - hire Drabina
  - meet 1
  - meet 3
  - discharge Drabina
  - meet 2
