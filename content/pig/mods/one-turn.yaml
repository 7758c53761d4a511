# yaml-language-server: $schema=../../../schemas/pig.schema.json
about: The game stops after Red's first turn, to measure what one turn is worth.

endings:
  turn_over:
    if: player == players['Blue']
    say: "The turn was worth {players['Red'].score}."
