# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: The bot honest calls with the King.
game: kuhn-poker
rolls: [[Jack, King, Queen]]
steps: [bet, { bot: honest }]
ending: won
winner: Bob
