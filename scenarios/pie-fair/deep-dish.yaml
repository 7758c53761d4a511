# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: One apple is no longer enough for a pie.
game: pie-fair
mods: [deep-dish]
given:
  state: { players: 2 }
  data:
    chairs:
      Red: { hand: [Windmill, Pig, Pig], pantry: { apple: 1, butter: 1 } }
      Blue: { hand: [Orchard, Pig, Pig], pantry: { flour: 1, butter: 1 } }
steps: [pick Windmill, pick Orchard, stalls]
