# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: A player who has checked may still call a bet.
game: kuhn-poker
rolls: [[Queen, King, Jack]]
steps: [check, bet, check, call]
ending: won
winner: Bob
