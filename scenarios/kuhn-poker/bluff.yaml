# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: The Jack wins if the Queen folds, and no card is shown.
game: kuhn-poker
rolls: [[King, Queen, Jack]]
steps: [bet, fold]
ending: won
winner: Ann
