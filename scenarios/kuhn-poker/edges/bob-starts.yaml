# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: If Bob starts, his check passes the turn to Ann.
game: kuhn-poker
given:
  state:
    player: { start: Bob }
rolls: [[Jack, Queen, King]]
steps: [check, bet, fold]
ending: won
winner: Ann
