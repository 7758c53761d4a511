# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: Only the player with the lower stake faces a bet.
game: kuhn-poker
given:
  data:
    players:
      Ann: { stake: 3 }
      Bob: { stake: 2 }
rolls: [[Jack, Queen, King]]
steps: [fold, check, check, fold]
ending: won
winner: Ann
