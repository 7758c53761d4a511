# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: On the tenth pick, Red bakes two pies at once with two Rosettes, and draws level with Green. They share the prize.
game: pie-fair
given:
  data:
    chairs:
      Red:
        hand: [Orchard, Pig]
        pantry: { flour: 2, butter: 2 }
        stall: [Rosette, Rosette, Cow, Windmill, Pig, Pig, Pig, Raffle, Raffle]
      Blue: { hand: [Cow, Pig], cheers: 21 }
      Green: { hand: [Windmill, Pig], cheers: 22 }
steps: [pick Orchard, pick Cow, pick Windmill]
ending: judged
winner: Red, Green
