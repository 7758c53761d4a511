about: A challenge can be met again, a discharged champion can be hired again, and the last challenge is number 9.
game: champions
steps:
  - hire Ganfrank
  - meet 3
  - meet 3
  - discharge Ganfrank
  - hire Ganfrank
  - meet 9
