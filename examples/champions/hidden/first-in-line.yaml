about: The champion who was hired first goes, even if a later one is better.
points: 2
game: champions
steps:
  - hire Neon
  - hire Rudolf
  - meet 1
  - meet 1
  - hire Neon
