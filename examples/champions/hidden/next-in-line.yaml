about: Dragons and wizards fight, and only wizards do magic. If the first champion cannot go, the next one does.
game: champions
steps:
  - hire Golum
  - meet 2
  - meet 1
  - hire Rudolf
  - meet 1
  - discharge Golum
  - meet 2
