# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: Two Fiddlers clash, whatever the others pick. A Rosette counts for a pie that a Cat finishes in the same turn.
game: pie-fair
given:
  state: { players: 4 }
  data:
    chairs:
      Red: { hand: [Fiddler, Pig, Pig] }
      Blue: { hand: [Fiddler, Pig, Pig] }
      Green: { hand: [Rosette, Pig, Pig], pantry: { apple: 1, flour: 1 }, stall: [Cat] }
      Gold: { hand: [Cow, Pig, Pig], pantry: { apple: 1, flour: 1 }, cheers: 5 }
steps:
  - pick Fiddler
  - pick Fiddler
  - pick Rosette
  - { command: pick Cow, expect: "[b.cheers for b in bakers] == [0, 0, 9, 12]" }
