# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: The bot honest bets with the King, and folds the Queen.
game: kuhn-poker
rolls: [[Jack, King, Queen]]
steps: [{ bot: honest }]
ending: won
winner: Bob
