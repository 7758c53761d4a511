# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: If two cards had the same rank, the first seat would take the pot.
game: kuhn-poker
given:
  data:
    cards:
      King: { rank: 2 }
rolls: [[Jack, Queen, King]]
steps: [check, check]
ending: won
winner: Ann
