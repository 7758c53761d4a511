# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: After two checks the higher card wins. With no bet, nobody can call or fold.
game: kuhn-poker
rolls: [[Jack, Queen, King]]
steps: [call, fold, check, call, fold, check]
ending: won
winner: Ann
