# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: A bet must be called or folded to, and cannot be raised.
game: kuhn-poker
rolls: [[King, Queen, Jack]]
steps: [bet, check, bet, call]
ending: won
winner: Bob
