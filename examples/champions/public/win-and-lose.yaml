about: A win adds the reward. A loss costs the reward, and the champion dies.
game: champions
steps:
  - hire Ganfrank
  - meet 1
  - meet 4
  - discharge Ganfrank
