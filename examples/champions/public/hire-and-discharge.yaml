about: Hiring costs the fee, and discharging gives half of it back.
game: champions
steps:
  - hire Golum
  - discharge Golum
