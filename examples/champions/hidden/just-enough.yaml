about: A treasury that equals the fee hires, and a skill that equals the challenge's wins.
points: 2
game: champions
steps:
  - hire Golum
  - hire Xenon
  - meet 5
